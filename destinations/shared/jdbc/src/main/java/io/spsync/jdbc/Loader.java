package io.spsync.jdbc;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.sql.SQLException;
import java.util.List;

/** An engine's fastest way with many rows or keys. No list is empty, and every change is within a transaction. */
public interface Loader {
    /** Adds rows whose keys are not stored. */
    void insert(Session session, Table table, List<Row> rows) throws SQLException;

    void upsert(Session session, Table table, List<Row> rows) throws SQLException;

    /** The table names at least one column besides its key. */
    void patch(Session session, Table table, List<Row> rows) throws SQLException;

    void delete(Session session, Table table, List<Row> prefixes) throws SQLException;

    List<Row> read(Session session, Table table, List<Row> prefixes) throws SQLException;
}
