package io.spsync.sql.postgres;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.OpenReportContract;

class PostgresOpenReportTest implements OpenReportContract {
    @Override
    public JdbcFixture newStore() {
        return TestPostgres.newStore();
    }

    @Override
    public String selectWaiting() {
        return "SELECT pid FROM pg_locks JOIN pg_class c ON c.oid = relation"
                + " WHERE NOT granted AND c.relnamespace = to_regnamespace(current_schema())";
    }

    @Override
    public boolean commentsWaitForReaders() {
        return false;
    }
}
