package io.spsync.sql.sqlite;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.scanned;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.Remnants;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteExpungeTest {
    @TempDir
    Path folder;

    @Test
    void neitherTheFileNorItsLogKeepsAnErasedValue() throws IOException, SQLException {
        try (Destination destination = open()) {
            destination.evolve(ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 2000, "confidential")));
            commit(destination, Write.upsert(ITEMS, items(1, 2000, "plain")));
            assertThat(Remnants.of("confidential", folder)).isNotEmpty();

            destination.expunge(List.of("items"));
            assertThat(Remnants.of("confidential", folder)).isEmpty();
            assertThat(scanned(destination, ITEMS)).isEqualTo(items(1, 2000, "plain"));
        }
    }

    @Test
    void aReaderInTheMiddleOfATransactionIsNoSuccess() throws SQLException {
        try (Destination destination = open();
                Connection report = connect()) {
            destination.evolve(ITEMS);
            report.setAutoCommit(false);
            report.createStatement().execute("SELECT count(*) FROM items");
            commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
            assertThat(failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> destination.expunge(List.of("items"))))
                    .hasMessageContaining("open transaction");
        }
    }

    private Destination open() {
        return new SqliteFactory().open(new DestinationSettings(Map.of("connection", "copy.db"), folder, false));
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("copy.db"));
    }
}
