package io.spsync.engine.schema;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** The tables that all lists share. */
public final class OwnTables {
    public static final Table USERS = new Table(
            TableRole.USERS_TABLE,
            List.of(
                    Column.required("id", DataType.GUID),
                    new Column("login", DataType.TEXT, Column.Constraint.UNIQUE).as(Column.Use.LABEL),
                    Column.nullable("display_name", DataType.TEXT).as(Column.Use.LABEL),
                    Column.nullable("email", DataType.TEXT).as(Column.Use.LABEL),
                    Column.required("is_group", DataType.BOOLEAN)),
            1);

    /** A value of a child table is under the list's table too, with the child table as its column. */
    public static final Table ISSUES = ItemTable.issues(
            TableRole.ISSUES_TABLE,
            List.of(Column.nullable("raw_value", DataType.TEXT), Column.nullable("reason", DataType.TEXT)));

    public static final Table RUNS = new Table(
            TableRole.RUNS_TABLE,
            List.of(
                    Column.required("run_id", DataType.GUID),
                    Column.required("list_number", DataType.INTEGER),
                    Column.nullable("replication", DataType.TEXT),
                    Column.nullable("site_url", DataType.TEXT),
                    Column.nullable("list_title", DataType.TEXT),
                    Column.nullable("table_name", DataType.SHORT_TEXT),
                    Column.nullable("started_at", DataType.TIMESTAMP),
                    Column.nullable("finished_at", DataType.TIMESTAMP),
                    Column.nullable("status", DataType.SHORT_TEXT),
                    Column.nullable("added", DataType.INTEGER),
                    Column.nullable("changed", DataType.INTEGER),
                    Column.nullable("deleted", DataType.INTEGER),
                    Column.nullable("warnings", DataType.INTEGER),
                    Column.nullable("error", DataType.TEXT)),
            2);

    public static final Table EVENTS = new Table(
            TableRole.EVENTS_TABLE,
            List.of(
                    Column.required("event_id", DataType.GUID),
                    Column.nullable("occurred_at", DataType.TIMESTAMP),
                    Column.nullable("kind", DataType.SHORT_TEXT),
                    Column.nullable("replication", DataType.TEXT),
                    Column.nullable("site_url", DataType.TEXT),
                    Column.nullable("list_title", DataType.TEXT),
                    Column.nullable("table_name", DataType.SHORT_TEXT),
                    Column.nullable("internal_name", DataType.TEXT),
                    Column.nullable("row_count", DataType.INTEGER),
                    Column.nullable("detail", DataType.TEXT),
                    Column.nullable("os_account", DataType.TEXT),
                    Column.nullable("host_name", DataType.TEXT),
                    Column.nullable("signed_in_as", DataType.TEXT)),
            1);

    private OwnTables() {}

    /** Creates whichever is missing. Returns a generation, which changes each time the issues table loses its rows. */
    public static long ensure(Destination destination) {
        // Shards that start on a new copy all make the same claims.
        AtomicLong generation = new AtomicLong();
        StateStore.untilAccepted(() -> generation.set(create(destination, List.of(USERS, RUNS, ISSUES))));
        return generation.get();
    }

    /** Apart from the others, since only a run that has an event needs it. */
    public static void ensureEvents(Destination destination) {
        StateStore.untilAccepted(() -> create(destination, List.of(EVENTS)));
    }

    /** Returns the revision of the last table's claim. */
    private static long create(Destination destination, List<Table> tables) {
        StateStore store = new StateStore(destination);
        List<StateChange> changes = new ArrayList<>(store.checkFormat());
        List<Table> lacking = new ArrayList<>();
        long revision = 0;
        for (Table table : tables) {
            Optional<StoredTable> stored = destination.describe(table.name());
            Stored<Claim> claim = claim(store, table);
            if (stored.isPresent() && !claim.exists()) {
                throw Claim.notOurs(table.name(), "Rename or drop it, or give the copy another dataset_name or file.");
            }
            if (stored.isEmpty() || !stored.get().columns().containsAll(table.columnNames())) {
                if (!claim.exists() || table.equals(ISSUES)) {
                    changes.add(claim.change());
                }
                lacking.add(table);
            } else if (table.equals(ISSUES) && stored.get().empty() && store.expectsIssues(claim.revision())) {
                changes.add(claim.change());
            }
            revision = changes.contains(claim.change()) ? claim.committed().revision() : claim.revision();
        }
        store.commit(changes);
        lacking.forEach(destination::evolve);
        return revision;
    }

    public static long issuesGeneration(Destination destination) {
        return claim(new StateStore(destination), ISSUES).revision();
    }

    /** Whether the table can be read, for those who may not make it. */
    public static boolean isWhole(Destination destination, Table table) {
        return destination
                .describe(table.name())
                .filter(stored -> stored.columns().containsAll(table.columnNames()))
                .isPresent();
    }

    static Stored<Claim> claim(StateStore store, Table table) {
        return store.one(
                Claim.key(table.name()), StateFormat.CLAIM, () -> new Claim(table.name(), "", "", "", "", false));
    }
}
