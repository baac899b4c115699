package io.spsync.sql.postgres;

import static io.spsync.testkit.store.Samples.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.jdbc.Pool;
import io.spsync.testkit.store.SharingContract;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.SampleContract;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Through PgBouncer in transaction mode, which resets each server session after every transaction. */
class PostgresPoolerTest implements SharingContract, SampleContract {
    private static final String POOLER = "127.0.0.1:" + LocalServer.POOLER.port() + "/postgres";

    @BeforeAll
    static void requirePooler() {
        Pool.discard(LocalServer.POOLER.connect());
    }

    @Override
    public StoreFixture newStore() {
        return TestPostgres.newStore("postgres://postgres:spsync@" + POOLER + "?pgbouncer=true");
    }

    @Test
    void aWrongPasswordIsNoOutage() {
        try (StoreFixture store = TestPostgres.newStore("postgres://postgres:wrong@" + POOLER)) {
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, store::open)).hasMessageContaining("sign-in");
        }
    }
}
