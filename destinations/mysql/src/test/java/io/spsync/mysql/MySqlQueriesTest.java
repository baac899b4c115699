package io.spsync.mysql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.TestMySql;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MySqlQueriesTest implements ServerQueryGuards {
    @AutoClose
    private GuardedStore guarded;

    @BeforeAll
    void fill() {
        guarded = new GuardedStore("mysql", TestMySql.MYSQL.newStore());
    }

    @Override
    public GuardedStore guarded() {
        return guarded;
    }

    @Test
    void aHiddenColumnsHistogramStopsQueries() {
        guarded.store().execute("ANALYZE TABLE items UPDATE HISTOGRAM ON salary");
        try {
            assertThatThrownBy(() -> run("SELECT histogram FROM information_schema.column_statistics"))
                    .hasMessageContaining("histogram of items.salary");
        } finally {
            guarded.store().execute("ANALYZE TABLE items DROP HISTOGRAM ON salary");
        }
    }
}
