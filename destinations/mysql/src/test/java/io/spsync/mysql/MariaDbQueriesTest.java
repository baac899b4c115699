package io.spsync.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.TestMySql;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MariaDbQueriesTest implements ServerQueryGuards {
    @AutoClose
    private GuardedStore guarded;

    @BeforeAll
    void fill() {
        guarded = new GuardedStore("mariadb", TestMySql.MARIADB.newStore());
    }

    @Override
    public GuardedStore guarded() {
        return guarded;
    }

    @Test
    void aLongRecursionIsNotCutShort() {
        assertThat(run(ENDLESS.replace("FROM n", "FROM n WHERE i < 3000") + "SELECT count(*) FROM n")
                        .rows())
                .hasToString("[[3000]]");
    }
}
