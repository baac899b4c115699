package io.spsync.duckdb;

import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.scanned;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.Remnants;
import io.spsync.testkit.store.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbExpungeTest {
    /** Too long for DuckDB to compress. */
    private static final String SECRET = "confidential ".repeat(500);

    private static final Table NOTES = new Table(
            "notes", List.of(Column.required("id", DataType.INTEGER), Column.nullable("body", DataType.TEXT)), 1);

    @TempDir
    Path folder;

    @Test
    void theFileLosesErasedValuesAndKeepsAllThatTheUserPutThere() throws IOException, SQLException {
        try (Destination destination = open()) {
            destination.evolve(NOTES);
            commit(destination, Write.upsert(NOTES, List.of(Row.of(1L, SECRET), Row.of(2L, "kept"))));
        }
        asUser("""
                CREATE SCHEMA mine; CREATE TABLE mine.teams (id INT PRIMARY KEY); INSERT INTO mine.teams VALUES (7);
                CREATE TABLE mine.members (team INT); INSERT INTO mine.members VALUES (7);
                CREATE VIEW mine.report AS SELECT max(body) AS body FROM sales.main.notes;
                CREATE MACRO twice(n) AS 2 * n; COMMENT ON TABLE mine.teams IS 'ours'; SELECT 1""");

        try (Destination destination = open()) {
            commit(destination, Write.upsert(NOTES, List.of(Row.of(1L, null))));
            assertThat(Remnants.of("confidential", folder)).isNotEmpty();
            destination.expunge(List.of("notes"));
            assertThat(Remnants.of("confidential", folder)).isEmpty();

            commit(destination, Write.upsert(NOTES, List.of(Row.of(2L, "later"))));
            assertThat(scanned(destination, NOTES)).containsExactly(Row.of(1L, null), Row.of(2L, "later"));
        }
        assertThat(
                        asUser(
                                "SELECT body || twice(team) || comment FROM mine.report, mine.members, duckdb_tables() WHERE table_name = 'teams'"))
                .isEqualTo("later14ours");
        assertThat(folder.toFile().list()).containsExactly("sales.duckdb");
    }

    @Test
    void aFileThatDuckDbCannotCopyStaysAsItWas() throws SQLException {
        asUser("""
                CREATE TABLE staff (id INT PRIMARY KEY, boss INT REFERENCES staff (id));
                INSERT INTO staff VALUES (1, NULL); INSERT INTO staff VALUES (2, 1); SELECT 1""");
        try (Destination destination = open()) {
            assertThat(Samples.failure(ErrorCode.DESTINATION_REFUSED, () -> destination.expunge(List.of("notes"))))
                    .hasMessageContaining("foreign key");
            destination.evolve(NOTES);
        }
        assertThat(asUser("SELECT count(*) FROM staff")).isEqualTo("2");
        assertThat(folder.toFile().list()).containsExactly("sales.duckdb");
    }

    private Destination open() {
        return new DuckDbFactory().open(new DestinationSettings(Map.of("connection", "sales.duckdb"), folder, false));
    }

    private String asUser(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("sales.duckdb"));
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            assertThat(result.next()).isTrue();
            return result.getString(1);
        }
    }
}
