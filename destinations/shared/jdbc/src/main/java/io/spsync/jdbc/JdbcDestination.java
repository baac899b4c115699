package io.spsync.jdbc;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.OpenLocks;
import io.spsync.core.destination.ReadOnlyGuard;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Retry;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Views;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The destination of every SQL engine. Rows and state commit in one transaction. */
public final class JdbcDestination implements Destination {
    private static final int COMMIT_ATTEMPTS = 5;
    private static final int TABLES_A_QUERY = 5_000;
    private static final int CELLS_PER_PAGE = 40_000;
    private static final int TEXT_CELLS_PER_PAGE = 4_000;

    private final Capabilities capabilities;
    private final Database database;
    private final Dialect dialect;
    private final Loader loader;
    private final boolean readOnly;
    private final Pool pool;
    private final Transactions transactions;
    private final OpenLocks locks = new OpenLocks();

    /** Takes over the database and its first connection. */
    public JdbcDestination(
            Capabilities capabilities, Database database, Session first, Loader loader, boolean readOnly) {
        this.capabilities = capabilities;
        this.database = database;
        this.dialect = first.dialect();
        this.loader = loader;
        this.readOnly = readOnly;
        this.pool = new Pool(database);
        this.transactions = new Transactions(database, dialect, pool);
        pool.giveBack(first.connection());
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public String location() {
        return database.location();
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        try {
            return database.tryLock(name, pool).map(locks::track);
        } catch (SQLException failure) {
            throw transactions.explain("take a lock", failure);
        }
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        Sql sql = dialect.stateRecords(keyPrefix);
        return transactions.read(
                StateRecord.TABLE,
                List.of(),
                session -> session.rows(sql, StateRecord.SHAPE).stream()
                        .map(StateRecord::of)
                        .toList());
    }

    @Override
    public Optional<StoredTable> describe(String table) {
        return transactions.read(table, Optional.empty(), session -> {
            CatalogEntry entry = CatalogEntry.find(session, table).orElse(null);
            if (entry == null) {
                return Optional.empty();
            }
            boolean empty = entry.isTable() && !session.finds(dialect.anyRow(table));
            return Optional.of(new StoredTable(
                    entry.columns().isEmpty()
                            ? dialect.viewColumns(session, table)
                            : entry.columns().keySet(),
                    empty));
        });
    }

    @Override
    public Map<String, Set<String>> columnsOf(List<String> tables) {
        Map<String, Set<String>> columns = new HashMap<>();
        for (int from = 0; from < tables.size(); from += TABLES_A_QUERY) {
            dialect.columnsOf(tables.subList(from, Math.min(tables.size(), from + TABLES_A_QUERY)))
                    .ifPresent(sql -> transactions.read(
                            "the tables' columns",
                            List.of(),
                            session -> session.list(
                                    sql,
                                    row -> columns.computeIfAbsent(row.getString(1), table -> new HashSet<>())
                                            .add(row.getString(2)))));
        }
        return columns;
    }

    @Override
    public void evolve(Table table) {
        String action = "create or extend " + table.name();
        changeSchema(action, session -> {
            CatalogEntry stored = CatalogEntry.find(session, table.name()).orElse(null);
            if (stored == null) {
                session.execute(dialect.createTable(table));
            } else if (stored.isTable()) {
                dialect.checkAlter(session, table, stored.columns());
                session.execute(dialect.alterTable(table, stored.columns()));
            } else {
                throw new Diagnosis(SqlFault.NOT_A_TABLE, table.name()).toException(action, location());
            }
        });
    }

    @Override
    public void checkFits(Table table) {
        dialect.checkFits(table);
    }

    @Override
    public void drop(String table) {
        changeSchema("drop " + table, session -> {
            if (CatalogEntry.find(session, table).isPresent()) {
                session.execute(dialect.dropTable(table));
            }
        });
    }

    @Override
    public void commit(Batch batch) {
        requireWritable();
        try {
            write(session -> new BatchWriter(session, loader).store(batch), (failure, attempt) -> {
                SqlFault fault = database.diagnose(failure).fault();
                if (fault == SqlFault.MISSING_TABLE
                        && attempt == 1
                        && !batch.state().isEmpty()) {
                    evolve(StateRecord.SHAPE);
                    return true;
                }
                // These roll back for certain. Writers that share a table race to insert the same new row.
                return fault == SqlFault.DEADLOCK || fault == SqlFault.DUPLICATE;
            });
        } catch (SQLException failure) {
            throw transactions.explain("write " + tablesOf(batch), failure);
        }
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        return prefixes.isEmpty()
                ? List.of()
                : transactions.read(table.name(), List.of(), session -> loader.read(session, table, prefixes));
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        scan(table, Row.of(), visitor);
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        boolean longTexts = table.nonKey().stream().anyMatch(column -> column.type() == DataType.TEXT);
        int limit = Math.max(
                1,
                (longTexts ? TEXT_CELLS_PER_PAGE : CELLS_PER_PAGE)
                        / table.columns().size());
        Row afterKey = null;
        while (true) {
            Sql sql = dialect.page(table, prefix, afterKey, limit);
            List<Row> page = transactions.read(table.name(), List.of(), session -> session.rows(sql, table));
            page.forEach(visitor);
            if (page.size() < limit) {
                return;
            }
            afterKey = page.get(limit - 1).prefix(table.keySize());
        }
    }

    @Override
    public boolean hasRows(Table table, Row prefix) {
        Sql first = dialect.page(table.select(List.of()), prefix, null, 1);
        return transactions.read(table.name(), false, session -> session.finds(first));
    }

    @Override
    public void expunge(List<String> tables) {
        String action = "clear erased values";
        requireWritable();
        try {
            database.expunge(tables);
        } catch (SQLException failure) {
            throw transactions.explain(action, failure);
        }
    }

    @Override
    public Optional<Renames> renames() {
        return Optional.of(new JdbcRenames(this::changeSchema));
    }

    @Override
    public Optional<Views> views() {
        return capabilities.reporting() == Capabilities.Reporting.NONE
                ? Optional.empty()
                : Optional.of(new JdbcViews(this::changeSchema, location()));
    }

    @Override
    public Optional<Comments> comments() {
        return dialect.commenter().map(commenter -> new JdbcComments(this::changeSchema, commenter));
    }

    @Override
    public void close() {
        locks.close();
        pool.close();
        database.close();
    }

    private void changeSchema(String action, Transactions.Change change) {
        requireWritable();
        transactions.noteSchemaChange();
        Transactions.Change whole = session -> {
            session.execute(dialect.beginSchemaChange());
            database.beforeSchemaChange(session);
            change.apply(session);
            database.afterSchemaChange(session);
            session.execute(dialect.endSchemaChange());
        };
        try {
            write(whole, (failure, attempt) -> {
                // Where no lock keeps rivals apart, the one that came second looks at the catalog again.
                SqlFault fault = database.diagnose(failure).fault();
                return fault == SqlFault.EXISTS || fault == SqlFault.DEADLOCK;
            });
        } catch (SQLException failure) {
            Diagnosis diagnosis = database.diagnoseSchemaChange(failure);
            if (diagnosis.fault() == SqlFault.BUSY) {
                // The engine tries again after a pause, in which the queue of readers drains.
                throw new Diagnosis(SqlFault.IN_USE, diagnosis.detail()).toException(action, location());
            }
            throw transactions.explain(action, diagnosis);
        }
    }

    private void write(Transactions.Change change, Retry.Recovery<SQLException> recovery) throws SQLException {
        Retry.Step<Boolean, SQLException> step = () -> {
            transactions.write(change);
            return true;
        };
        Retry.onFailure(
                SQLException.class,
                step,
                (failure, attempt) -> attempt < COMMIT_ATTEMPTS && recovery.recover(failure, attempt));
    }

    private void requireWritable() {
        ReadOnlyGuard.check(readOnly, location());
    }

    private static String tablesOf(Batch batch) {
        return batch.writes().isEmpty()
                ? StateRecord.TABLE
                : batch.writes().stream()
                        .map(write -> write.table().name())
                        .distinct()
                        .collect(Collectors.joining(", "));
    }
}
