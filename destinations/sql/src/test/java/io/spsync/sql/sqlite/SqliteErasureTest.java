package io.spsync.sql.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Remnants;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.UsesRig;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs, judged by the bytes of the file. */
class SqliteErasureTest implements UsesRig {
    @TempDir
    Path folder;

    @Override
    public StoreFixture newStore() {
        return TestSqlite.at(folder.resolve("copy.db"));
    }

    @Test
    void anExcludedColumnLeavesTheFileOnceNoReaderIsInTheWay(Rig rig) throws IOException, SQLException {
        rig.site()
                .addList("Staff")
                .addColumn("Account", ColumnSpec.text())
                .generate(50, id -> Values.title("Person " + id).text("Account", "confidential " + id));
        rig.run();
        try (Connection report = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("copy.db"))) {
            report.setAutoCommit(false);
            try (Statement query = report.createStatement()) {
                query.execute("SELECT count(*) FROM sales_staff");
            }
            assertThat(rig.configure(config -> config.excluding("Account"))
                            .run()
                            .warnings())
                    .anyMatch(warning -> warning.startsWith("Erased values may still be"));
            report.setAutoCommit(true);

            assertThat(rig.run().warnings()).noneMatch(warning -> warning.startsWith("Erased values"));
            assertThat(Remnants.of("confidential", folder)).isEmpty();
        }
        assertThat(rig.liveIds("sales_staff")).hasSize(50);
        assertThat(Remnants.of("\"owesExpunge\":true", folder.resolve("copy.db")))
                .isEmpty();
    }

    @Test
    void aResetListLeavesTheFileOnceNoReaderIsInTheWay(Rig rig) throws IOException, SQLException {
        rig.site().addList("Rooms").add(Values.title("Attic"));
        rig.site().addList("Salaries").generate(50, id -> Values.title("confidential " + id));
        rig.run();
        rig.configure(config -> config.excludingLists("Salaries")).run();

        try (Connection report = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("copy.db"))) {
            report.setAutoCommit(false);
            try (Statement query = report.createStatement()) {
                query.execute("SELECT count(*) FROM sales_rooms");
            }
            rig.reset("Salaries");
            assertThat(hasRemnants(rig)).isTrue();

            report.setAutoCommit(true);
            rig.run();
            assertThat(Remnants.of("confidential", folder)).isEmpty();
            assertThat(hasRemnants(rig)).isFalse();
        }
    }

    private static boolean hasRemnants(Rig rig) {
        try (Destination destination = rig.store().openReadOnly()) {
            return new StoredCopy("default", destination, rig.time()).hasRemnantsOfReset();
        }
    }
}
