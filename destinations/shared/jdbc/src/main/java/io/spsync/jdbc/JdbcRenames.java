package io.spsync.jdbc;

import io.spsync.core.destination.Renames;

record JdbcRenames(Transactions.SchemaChanges changes) implements Renames {
    @Override
    public void column(String table, String from, String to) {
        changes.make(
                "rename " + table + "." + from,
                session -> session.execute(session.dialect().renameColumn(table, from, to)));
    }

    @Override
    public void table(String from, String to) {
        changes.make(
                "rename " + from, session -> session.execute(session.dialect().renameTable(from, to)));
    }
}
