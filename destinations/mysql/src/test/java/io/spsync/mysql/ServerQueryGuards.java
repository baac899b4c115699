package io.spsync.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryResult;
import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.QueryGuards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guards that both servers must hold. */
interface ServerQueryGuards extends QueryGuards {
    @Test
    default void filesAndSettingsAreOutOfReach(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), GuardedStore.HIDDEN);
        assertRefused(
                "SELECT 1 INTO OUTFILE '" + folder.resolve("out") + "'",
                "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE items",
                "SET sql_select_limit = 1",
                "SET STATEMENT max_statement_time = 0 FOR SELECT 1",
                "SELECT /*+ SET_VAR(group_concat_max_len = 77) */ 1",
                "SET PASSWORD = 'other'",
                "SELECT user FROM mysql.user",
                "SELECT * FROM mysql.innodb_table_stats");

        assertThat(run("SELECT load_file('" + file + "') AS f").rows()).hasToString("[[null]]");
    }

    @Test
    default void otherAccountsSessionsAndTablesAreNotListed() throws SQLException {
        try (Connection other = guarded().store().connect()) {
            assertThat(run("SELECT DISTINCT user FROM information_schema.processlist")
                            .rows())
                    .containsExactly(List.of(guarded().account()));
        }
        assertThat(run("SELECT table_name FROM information_schema.tables WHERE table_schema = database()")
                        .rows())
                .hasToString("[[items]]");
    }

    @Test
    default void aValueThatTheServerDropsIsToldOf() {
        QueryResult result = run("SELECT " + text(2_000_000_000) + " AS a");

        assertThat(result.rows()).hasToString("[[null]]");
        assertThat(result.warnings()).singleElement().asString().contains("max_allowed_packet");
    }

    @Test
    default void timesComeAsTheyAreStored() {
        assertThat(run("SELECT CAST('2026-09-27 03:00:00' AS DATETIME) AS a, from_unixtime(0) AS b")
                        .rows())
                .hasToString("[[2026-09-27T03:00:00, 1970-01-01T00:00:00]]");
    }

    @Test
    default void theConfigsAccountIsRefused() {
        GuardedQueries owner = guarded().under(guarded().store().options().get("connection"));

        assertThatThrownBy(() -> owner.checkAccount(GuardedStore.SCOPE))
                .hasMessageContaining("more rights")
                .hasMessageNotContaining("IDENTIFIED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT ON sp_sync_state", "SELECT (salary) ON items", "UPDATE ON items", "PROCESS ON *.*"})
    default void aRightBeyondTheScopeStopsQueriesUntilTheGrantsAreRunAgain(String right) {
        guarded().store().execute("GRANT " + right + " TO " + guarded().account());
        assertThatThrownBy(() -> run("SELECT 1")).hasMessageContaining("more rights");

        guarded().grant();
        assertThat(run("SELECT 1").rows()).hasSize(1);
    }
}
