package io.spsync.sqlserver;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Retry;
import io.spsync.jdbc.Pool;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Opens connections that all behave alike, whatever the server's defaults. */
final class SqlServerConnector {
    /** A paused database takes about a minute to resume. */
    private static final Duration MAX_WAIT = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** XACT_ABORT ends the transaction at any error. Without NOCOUNT OFF, a state change would seem to miss its row. */
    private static final String SETTINGS = "SET XACT_ABORT ON; SET NOCOUNT OFF; SET IMPLICIT_TRANSACTIONS OFF;"
            + " SET QUOTED_IDENTIFIER ON; SET ANSI_NULL_DFLT_ON ON; SET ANSI_WARNINGS ON; SET ARITHABORT ON;"
            + " SET LOCK_TIMEOUT 60000; SET TRANSACTION ISOLATION LEVEL READ COMMITTED";

    private final SqlServerAddress address;
    private final Timekeeper time;
    private volatile boolean hasConnected;

    SqlServerConnector(SqlServerAddress address, Timekeeper time) {
        this.address = address;
        this.time = time;
    }

    SqlServerAddress address() {
        return address;
    }

    Connection connect() throws SQLException {
        return configure(signIn());
    }

    /** A connection with the server's own settings. */
    Connection signIn() throws SQLException {
        Instant deadline = time.now().plus(MAX_WAIT);
        try {
            Connection connection = Retry.onFailure(SQLException.class, address::connect, (failure, attempt) -> {
                if (!SqlServerErrors.isWorthWaitingFor(failure, hasConnected)
                        || time.now().isAfter(deadline)) {
                    return false;
                }
                time.sleep(PAUSE);
                return true;
            });
            hasConnected = true;
            return connection;
        } catch (SQLException failure) {
            throw new SqlServerErrors.SignInFailure(failure);
        }
    }

    static Connection configure(Connection connection) throws SQLException {
        return Pool.configure(connection, SETTINGS);
    }
}
