package io.spsync.sqlserver;

import io.spsync.core.Timekeeper;
import io.spsync.jdbc.Pool;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;

/** Opens connections that all behave alike, whatever the server's defaults. */
record Connector(SqlServerAddress address, Timekeeper time) {
    /** A paused database takes about a minute to resume. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** XACT_ABORT ends the transaction at any error. Without NOCOUNT OFF, a state change would seem to miss its row. */
    private static final String SETTINGS = "SET XACT_ABORT ON; SET NOCOUNT OFF; SET IMPLICIT_TRANSACTIONS OFF;"
            + " SET QUOTED_IDENTIFIER ON; SET ANSI_NULL_DFLT_ON ON; SET ANSI_WARNINGS ON; SET ARITHABORT ON;"
            + " SET LOCK_TIMEOUT 60000; SET TRANSACTION ISOLATION LEVEL READ COMMITTED";

    Connection connect() throws SQLException {
        Connection connection = signIn();
        // Settings made by a prepared statement would end with it.
        try (Statement statement = connection.createStatement()) {
            statement.execute(SETTINGS);
            return connection;
        } catch (SQLException failure) {
            Pool.discard(connection);
            throw failure;
        }
    }

    private Connection signIn() throws SQLException {
        Instant deadline = time.now().plus(PATIENCE);
        while (true) {
            try {
                return address.connect();
            } catch (SQLException failure) {
                if (!SqlServerErrors.soonPasses(failure) || time.now().isAfter(deadline)) {
                    throw failure;
                }
                time.sleep(PAUSE);
            }
        }
    }
}
