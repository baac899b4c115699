package io.spsync.oracle;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.LockNumber;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Locks as rows of a table of their own, each held by a transaction that stays open. DBMS_LOCK would need a grant that
 * few accounts have.
 */
record RowLocks(OracleDialect dialect) {
    /** No list's table can have this name. */
    static final String TABLE = "sp_sync$locks";

    Optional<Destination.Lock> tryLock(String name, Pool pool) throws SQLException {
        return pool.hold(connection -> lock(new Session(connection, dialect), LockNumber.of(name)));
    }

    private boolean lock(Session session, long id) throws SQLException {
        try {
            return lockRow(session, id);
        } catch (SQLException failure) {
            if (OracleErrors.diagnose(failure).fault() != SqlFault.MISSING_TABLE) {
                throw failure;
            }
            provide(session, Sql.of("CREATE TABLE " + dialect.tableName(TABLE) + " (id NUMBER(19) PRIMARY KEY)"));
            return lockRow(session, id);
        }
    }

    /** Inserts the row if it is missing. */
    private boolean lockRow(Session session, long id) throws SQLException {
        String table = dialect.tableName(TABLE);
        Sql select = Sql.of("SELECT id FROM " + table + " WHERE id = ? FOR UPDATE NOWAIT", id);
        try {
            if (session.finds(select)) {
                return true;
            }
            provide(session, Sql.of("INSERT INTO " + table + " (id) VALUES (?)", id));
            return session.finds(select);
        } catch (SQLException failure) {
            if (failure.getErrorCode() == OracleErrors.RESOURCE_BUSY) {
                return false;
            }
            throw failure;
        }
    }

    /** Another run may have been quicker to make the same thing. */
    private static void provide(Session session, Sql creation) throws SQLException {
        try {
            session.execute(creation);
        } catch (SQLException failure) {
            SqlFault fault = OracleErrors.diagnose(failure).fault();
            if (fault != SqlFault.EXISTS && fault != SqlFault.DUPLICATE) {
                throw failure;
            }
        }
        session.connection().commit();
    }
}
