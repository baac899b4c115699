package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A combined table as one run knows it: its {@link SharedSchema}, and the changes that its lists make to it and to its
 * tables. Other processes may change both at the same time. Safe for many threads.
 */
public final class CombinedTable {
    private final Destination destination;
    private final String key;
    private final Mapping first;
    private final boolean writes;
    private final Namer namer;
    private final Set<String> claimed = new HashSet<>();
    private final Set<Table> evolved = new HashSet<>();
    private final Map<String, Table> unfinished = new LinkedHashMap<>();
    private @Nullable Stored<SharedSchema> stored;
    private @Nullable List<ColumnVote> survey;
    private volatile boolean remapped;

    /** @param writes false to keep every change in memory, as a dry run does */
    CombinedTable(Destination destination, String key, Mapping first, boolean writes) {
        this.destination = destination;
        this.key = key;
        this.first = first;
        this.writes = writes;
        this.namer = new Namer(destination.capabilities().names());
    }

    public String name() {
        return first.table();
    }

    public String key() {
        return key;
    }

    public synchronized SharedSchema schema() {
        if (stored == null) {
            // Look for dropped columns first. Once a list has created one again, the others cannot tell it was dropped.
            update(schema -> withoutLost(schema, schema.made().keySet()));
        }
        return requireNonNull(stored).value();
    }

    /** Notes that a list's mapping is about to change, and so perhaps the view. */
    public void noteRemapped() {
        remapped = true;
    }

    public boolean isRemapped() {
        return remapped;
    }

    /** Has the next call read what other processes have stored. */
    public synchronized void refresh() {
        stored = null;
    }

    SharedNames names() {
        return new SharedNames(schema());
    }

    /**
     * Names the columns that a list lacks. Once in a run it first counts every list's, so that a name does not depend
     * on which list came first.
     *
     * @param own is asked after the count, which may show that an exclusion covers more of them
     */
    synchronized void register(Supplier<List<ColumnVote>> own, Supplier<List<ColumnVote>> everyone) {
        if (writes && survey == null) {
            // Another shard may have counted already.
            refresh();
        }
        if (own.get().stream().allMatch(names()::holds)) {
            return;
        }
        if (survey == null) {
            survey = ColumnVote.count(everyone.get());
        }
        List<ColumnVote> counted = survey;
        List<ColumnVote> wanted = ColumnVote.count(own.get());
        Set<String> ownNames = wanted.stream().map(ColumnVote::sourceName).collect(Collectors.toSet());
        update(schema -> {
            try {
                return fitting(schema, counted, wanted);
            } catch (SyncException tooWide) {
                tooWide.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
                // One site's many columns must not keep the other sites out.
                return fitting(
                        schema,
                        counted.stream()
                                .filter(vote -> ownNames.contains(vote.sourceName()))
                                .toList(),
                        wanted);
            }
        });
    }

    synchronized String childName(String stem, int version) {
        if (names().child(stem, version).isEmpty()) {
            update(schema -> new SharedNames(schema).addChild(stem, version, namer));
        }
        return names().child(stem, version).orElseThrow();
    }

    /** Makes the mapping's names the table's own, unless they are already. */
    public synchronized void claim(Mapping mapping, Supplier<List<StateChange>> claims) {
        if (!claimed.containsAll(mapping.tables())) {
            StateStore.untilAccepted(() -> commit(claims.get()));
            claimed.addAll(mapping.tables());
        }
    }

    /** Creates or extends the tables that one list needs. The main table is created with every list's columns. */
    public synchronized void evolve(ItemTable items, List<Table> tables, boolean anyMissing) {
        for (Table own : tables) {
            Table table = items.stored(own);
            if (anyMissing || !evolved.contains(table)) {
                update(schema -> withoutLost(schema, Set.of(table.name())));
                boolean creates =
                        table.name().equals(first.table()) && !schema().made().containsKey(table.name());
                Table wanted = creates ? whole(schema(), table.columns()) : table;
                destination.evolve(wanted);
                update(schema -> withMade(schema, wanted));
                evolved.add(table);
            }
        }
    }

    /** Notes that the tables must be {@link #finish finished}, which is done once, after all the lists. */
    public synchronized void oweFinish(List<Table> tables) {
        tables.forEach(table -> unfinished.putIfAbsent(table.name(), table));
    }

    public synchronized void finish() {
        if (!unfinished.isEmpty()) {
            destination.finish(List.copyOf(unfinished.values()));
            unfinished.clear();
        }
    }

    /** Stores a change, which is applied again whenever another process has changed the schema first. */
    public synchronized void update(UnaryOperator<SharedSchema> change) {
        StateStore.untilAccepted(() -> {
            Stored<SharedSchema> before = stored != null ? stored : new StateStore(destination).shared(key, first);
            Stored<SharedSchema> after = before.with(change.apply(before.value()));
            if (writes && !after.change().equals(before.change())) {
                // After a failure it is not known whether the change was stored.
                stored = null;
                commit(List.of(after.change()));
                after = after.committed();
            }
            stored = after;
        });
    }

    /** The main table: its key, then those of {@code others} that are not shared columns, then every list's columns. */
    public static Table whole(SharedSchema schema, List<Column> others) {
        List<Column> shared = new ArrayList<>();
        for (MappedColumn column : schema.names().columns()) {
            if (!column.type().multiple()) {
                List<Column> parts = new ArrayList<>(Layout.columnsOf(column));
                Stream.ofNullable(schema.rowIds().get(column.names().get(0)))
                        .forEach(name -> parts.add(1, CombinedRows.rowIdColumn(name)));
                shared.addAll(parts);
            }
        }
        Set<String> names = shared.stream().map(Column::name).collect(Collectors.toSet());
        return new Table(
                schema.names().table(),
                Stream.of(
                                CombinedRows.FIRST_COLUMNS.stream(),
                                others.stream().filter(column -> !names.contains(column.name())),
                                shared.stream())
                        .flatMap(columns -> columns)
                        .distinct()
                        .toList(),
                CombinedRows.KEY_SIZE);
    }

    private SharedSchema fitting(SharedSchema schema, List<ColumnVote> counted, List<ColumnVote> own) {
        Set<String> foreign = ColumnNames.foreign(destination, schema.names());
        SharedSchema wider = new SharedNames(schema)
                .add(Stream.concat(counted.stream(), own.stream()).toList(), namer, foreign);
        SelectedList list = own.get(0).list();
        Table whole = whole(
                wider,
                StandardColumns.of(
                        list.list().library(),
                        Boolean.TRUE.equals(list.settings().localTimes())));
        int allowed = destination.capabilities().names().maxColumns();
        if (whole.columns().size() > allowed) {
            throw SyncException.refused(
                    "The table " + whole.name() + " would need "
                            + whole.columns().size() + " columns for all its sites, and the destination allows "
                            + allowed + ".",
                    "Name the columns that you need in include_columns, or take this site out with exclude_sites.");
        }
        destination.checkFits(whole);
        return wider;
    }

    /** A table that was dropped whole needs no new generation: each list finds its own rows gone. */
    private SharedSchema withoutLost(SharedSchema schema, Set<String> tables) {
        Map<String, List<String>> made = new TreeMap<>(schema.made());
        boolean lost = false;
        for (String table : tables) {
            List<String> columns = made.remove(table);
            StoredTable found =
                    columns == null ? null : destination.describe(table).orElse(null);
            if (columns != null && found != null) {
                lost |= !found.columns().containsAll(columns);
                made.put(
                        table,
                        columns.stream().filter(found.columns()::contains).toList());
            }
        }
        return schema.withMade(made, schema.generation() + (lost && writes ? 1 : 0));
    }

    private static SharedSchema withMade(SharedSchema schema, Table table) {
        Map<String, List<String>> made = new TreeMap<>(schema.made());
        made.merge(
                table.name(),
                table.columnNames(),
                (before, now) ->
                        Stream.concat(before.stream(), now.stream()).distinct().toList());
        return schema.withMade(made, schema.generation());
    }

    private void commit(List<StateChange> changes) {
        if (writes) {
            new StateStore(destination).commit(changes);
        }
    }
}
