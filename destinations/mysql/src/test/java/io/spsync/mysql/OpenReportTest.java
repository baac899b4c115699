package io.spsync.mysql;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestMySql;
import io.spsync.testkit.sync.OpenReportContract;
import org.junit.jupiter.api.Nested;

class OpenReportTest {
    interface MetadataLocks extends OpenReportContract {
        @Override
        default String selectWaiting() {
            return "SELECT id FROM information_schema.processlist"
                    + " WHERE db = database() AND state LIKE 'Waiting for%metadata lock'";
        }

        @Override
        default boolean commentsWaitForReaders() {
            return true;
        }
    }

    @Nested
    class OnMySql implements MetadataLocks {
        @Override
        public JdbcFixture newStore() {
            return TestMySql.MYSQL.newStore();
        }
    }

    @Nested
    class OnMariaDb implements MetadataLocks {
        @Override
        public JdbcFixture newStore() {
            return TestMySql.MARIADB.newStore();
        }
    }
}
