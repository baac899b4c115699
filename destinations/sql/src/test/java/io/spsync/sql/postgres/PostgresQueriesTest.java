package io.spsync.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.query.GuardedQueries;
import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.QueryGuards;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresQueriesTest implements QueryGuards {
    @AutoClose
    private GuardedStore guarded;

    @BeforeAll
    void fill() {
        guarded = new GuardedStore("postgres", TestPostgres.newStore());
    }

    @Override
    public GuardedStore guarded() {
        return guarded;
    }

    @Test
    void filesSettingsAndTheServersOwnTablesAreOutOfReach(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), GuardedStore.HIDDEN);
        assertRefused(
                "SELECT pg_read_file('" + file + "')",
                "COPY items TO '" + file + "'",
                "SELECT lo_import('" + file + "')",
                "LOAD 'plpgsql'",
                "SET statement_timeout = 0",
                "SELECT set_config('work_mem', '1GB', true)",
                "SELECT * FROM set_config('work_mem', '1GB', true)",
                "SELECT pg_advisory_lock(1)",
                "SELECT query_to_xml('SELECT 1', true, true, '')",
                "SELECT table_to_xml('items', true, true, '')",
                "SELECT query FROM pg_stat_activity",
                "SELECT (pg_stat_get_activity(NULL)).query",
                "SELECT most_common_vals::text FROM pg_stats",
                "SELECT id FROM items FOR UPDATE");
    }

    @Test
    void theUsualFunctionsOfAReportWork() {
        assertThat(run("""
                        SELECT to_char(date_trunc('month', at + interval '1 day'), 'YYYY-MM'), extract(year FROM at), at,
                          at::date < now(), concat(id, '/') || id, round(avg(id) OVER (), 1), '{"a": 1}'::jsonb ? 'a'
                        FROM items, (SELECT timestamptz '2020-03-01 00:30+01' AS at) t ORDER BY id LIMIT 1
                        """).rows()).hasToString("[[2020-03, 2020, 2020-02-29T23:30:00Z, true, 1/1, 1.5, true]]");
    }

    @Test
    void anErrorDoesNotQuoteAHiddenRow() {
        assertThat(run("SELECT id FROM items WHERE 1 / (id - 3) < 5").rows()).hasSize(2);
    }

    @Test
    void aHugeValueIsNotReceived() {
        assertThatThrownBy(() -> run("SELECT " + text(40_000_000))).hasMessageContaining("too much memory");
    }

    @Test
    void theConfigsAccountIsRefused() {
        GuardedQueries owner = guarded.under(TestPostgres.connectionString());

        assertThatThrownBy(() -> owner.checkAccount(GuardedStore.SCOPE)).hasMessageContaining("powers of the role");
        assertThatThrownBy(() -> owner.run("SELECT 1", GuardedStore.SCOPE, GuardedStore.LIMITS))
                .hasMessageContaining("--grants");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT ON sp_sync_state", "SELECT (title) ON theirs", "UPDATE (title) ON items"})
    void aRightBeyondTheScopeStopsQueriesUntilTheGrantsAreRunAgain(String right) {
        guarded.store().execute("GRANT " + right + " TO " + guarded.account());
        assertThatThrownBy(() -> run("SELECT 1")).hasMessageContaining("more rights");

        guarded.grant();
        assertThat(run("SELECT 1").rows()).hasSize(1);
    }
}
