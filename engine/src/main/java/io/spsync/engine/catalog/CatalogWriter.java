package io.spsync.engine.catalog;

import static io.spsync.engine.schema.CatalogTables.COLUMNS;
import static io.spsync.engine.schema.CatalogTables.LISTS;
import static io.spsync.engine.schema.CatalogTables.SITES;

import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.KnownSite;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Retries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run's writes to the catalog. It compares what it is given with what is stored, and commits the differences of many
 * lists together. A list's row holds a hash of its rows in {@code sp_columns} and is written after them, so whatever a
 * stopped run leaves undone differs again in the next.
 *
 * <p>The catalog never holds back the rows: after a failure the writer does nothing more, and {@link #finish} tells of it.
 * Safe for many threads.
 */
public final class CatalogWriter {
    /** Bounds the memory that waits for a commit, whatever the destination would take. */
    private static final long MAX_BYTES = 8 << 20;

    private static final int BYTES_A_CELL = 16;

    private final CopyContext copy;
    private final Capabilities.Commits commits;
    private final Map<Integer, Row> storedLists = new HashMap<>();
    private final Map<UUID, Row> storedSites = new HashMap<>();
    // What waits for a commit is kept by key, since a step that is retried gives the same list or site again.
    private final Map<UUID, Row> sites = new LinkedHashMap<>();
    private final Map<Row, Row> lists = new LinkedHashMap<>();
    private final Map<Row, List<Row>> columns = new LinkedHashMap<>();
    private List<Table> ours = CatalogTables.ALL;
    private final boolean rewrite;
    private long bytes;
    private @Nullable SyncException failure;

    private CatalogWriter(CopyContext copy, boolean rewrite) {
        this.copy = copy;
        this.rewrite = rewrite;
        this.commits = copy.destination().capabilities().commits();
    }

    /**
     * Makes the tables if they are missing.
     *
     * @param rewrite whether to write the columns even where their hash says that they are right
     */
    public static CatalogWriter open(CopyContext copy, boolean rewrite) {
        CatalogWriter writer = new CatalogWriter(copy, rewrite);
        writer.attempt(() -> Retries.run(copy.time(), writer::load));
        return writer;
    }

    CopyContext copy() {
        return copy;
    }

    /** Runs a step of the catalog's upkeep, unless an earlier one has failed. */
    public void attempt(Runnable step) {
        try {
            if (!hasFailed()) {
                step.run();
            }
        } catch (SyncException cause) {
            fail(cause);
        }
    }

    /** The list's row as the run found it. */
    public synchronized Optional<CatalogList> stored(int sourceId) {
        return Optional.ofNullable(storedLists.get(sourceId)).map(ListRows::read);
    }

    /** Gives this state to the chosen ones among the sites that the run found stored. */
    public synchronized void markSites(Predicate<KnownSite> chosen, KnownSite.State state) {
        for (Catalog.Site stored :
                storedSites.values().stream().map(SiteRows::read).toList()) {
            KnownSite site = stored.site();
            if (chosen.test(site)) {
                put(new Catalog.Site(
                        stored.key(),
                        new KnownSite(site.id(), site.url(), site.title(), state, site.lastSeen()),
                        stored.zone(),
                        List.of()));
            }
        }
    }

    /** Whether {@code sp_lists} is SPSync's own, so that what is worked out for it will be kept. */
    public synchronized boolean keepsLists() {
        return ours.contains(LISTS);
    }

    /** A time from a list's state, as the destination holds it. Null for never. */
    public @Nullable Instant moment(long epochMillis) {
        return epochMillis == 0
                ? null
                : Instant.ofEpochMilli(epochMillis)
                        .truncatedTo(copy.destination().capabilities().values().tick());
    }

    /** Stores a list with its columns, of which it may have none. */
    public void put(CatalogList list, Mapping mapping, List<CatalogTable> tables) {
        List<Row> rows = ColumnRows.of(
                list.sourceId(),
                tables,
                tables.isEmpty() ? List.of() : mapping.withheld().holding().of(list.listName()));
        String hash = hashOf(mapping) + Uuids.of(rows.toString());
        add(list, hash, rewrite || !hash.equals(storedHash(list)) ? rows : null);
    }

    /** Stores a list whose definition could not be read. Its columns stay, except those that have been excluded since. */
    public void putUnread(CatalogList list, Mapping mapping) {
        String hash = storedHash(list);
        if (hash.startsWith(hashOf(mapping)) || !keepsColumns()) {
            add(list, hash, null);
            return;
        }
        Set<String> kept = keptColumns(mapping);
        add(
                list,
                hashOf(mapping),
                copy.destination().read(COLUMNS, List.of(Row.of((long) list.sourceId()))).stream()
                        .filter(row ->
                                ColumnRows.internalName(row).isEmpty() || kept.contains(ColumnRows.internalName(row)))
                        .map(row -> ColumnRows.masked(row, mapping))
                        .toList());
    }

    /** What the run could not learn of the site stays as it is stored. */
    public synchronized void put(Catalog.Site entry) {
        Row before = storedSites.get(entry.key());
        KnownSite site = entry.site();
        Instant seen = site.lastSeen() == null ? null : moment(site.lastSeen().toEpochMilli());
        String title = site.title();
        if (before != null) {
            KnownSite stored = SiteRows.read(before).site();
            title = title.isEmpty() ? stored.title() : title;
            seen = isWorthWriting(seen, stored.lastSeen()) ? seen : stored.lastSeen();
        }
        Row row = SiteRows.of(
                copy.replication(),
                new Catalog.Site(
                        entry.key(),
                        new KnownSite(site.id(), site.url(), title, site.state(), seen),
                        entry.zone(),
                        entry.heldLists()));
        if (ours.contains(SITES) && !row.equals(before)) {
            sites.put(entry.key(), row);
            count(List.of(row));
            flushIfFull();
        }
    }

    /** Commits what is left. Returns a warning if the catalog may be out of date. */
    public synchronized Optional<String> finish() {
        attempt(this::flush);
        return Optional.ofNullable(failure)
                .filter(cause -> cause.code() != ErrorCode.CANCELLED)
                .map(cause -> "The catalog in sp_sites, sp_lists and sp_columns may be out of date,"
                        + " and the next run tries again. " + cause.getMessage());
    }

    /** A sentence on the user's own tables that have the catalog's names. */
    public synchronized Optional<String> namesTaken() {
        List<String> taken = CatalogTables.ALL.stream()
                .filter(table -> !ours.contains(table))
                .map(Table::name)
                .toList();
        return taken.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "SPSync did not make " + String.join(" or ", taken)
                                + ", so that is left untouched and the catalog is incomplete. Rename it to get the whole catalog.");
    }

    private void load() {
        CatalogTables.Found found = CatalogTables.ensure(copy.destination());
        ours = found.ours();
        StoredCatalog stored = new StoredCatalog(copy.destination(), copy.replication());
        if (found.filled().contains(LISTS)) {
            if (keepsColumns() && !found.filled().contains(COLUMNS)) {
                voidHashes();
            }
            stored.rows(LISTS).forEach(row -> storedLists.put(ListRows.read(row).sourceId(), row));
        }
        if (found.filled().contains(SITES)) {
            stored.rows(SITES).forEach(row -> storedSites.put(SiteRows.read(row).key(), row));
        }
    }

    /** Of every replication, since {@code sp_columns} will no longer look emptied once this run has written to it. */
    private void voidHashes() {
        List<Row> keys = new ArrayList<>();
        copy.destination().scan(LISTS.select(List.of(ListRows.HASH)), row -> {
            if (row.get(1) != null) {
                keys.add(row.prefix(1));
            }
        });
        Batcher.forEach(keys, commits.maxItems(), some -> commit(List.of(ListRows.voidHashes(some))));
    }

    /** @param newColumns null if they stay as they are */
    private synchronized void add(CatalogList list, String hash, @Nullable List<Row> newColumns) {
        if (!keepsLists() || hasFailed()) {
            return;
        }
        Row row = ListRows.of(copy.replication(), list, keepsColumns() ? hash : "");
        boolean writesColumns = newColumns != null && keepsColumns();
        if (newColumns != null && writesColumns) {
            columns.put(row.prefix(1), newColumns);
            count(newColumns);
        }
        if (writesColumns || !row.equals(storedLists.get(list.sourceId()))) {
            lists.put(row.prefix(1), row);
            count(List.of(row));
            flushIfFull();
        }
    }

    private void count(List<Row> rows) {
        for (Row row : rows) {
            for (int i = 0; i < row.size(); i++) {
                bytes += BYTES_A_CELL + (row.get(i) instanceof String text ? text.length() : 0);
            }
        }
    }

    private void flushIfFull() {
        if (bytes >= Math.min(MAX_BYTES, commits.maxBytes()) || lists.size() + sites.size() >= commits.maxItems()) {
            attempt(this::flush);
        }
    }

    private void flush() {
        // Without transactions, a stop could leave new columns under the old hash, which the list might have again.
        List<Row> hashed = columns.keySet().stream()
                .filter(key -> !commits.atomic()
                        && storedLists.containsKey(key.require(0, Long.class).intValue()))
                .toList();
        List<Write> writes = List.of(
                ListRows.voidHashes(hashed),
                Write.upsert(SITES, List.copyOf(sites.values())),
                Write.replace(
                        COLUMNS,
                        List.copyOf(columns.keySet()),
                        columns.values().stream().flatMap(List::stream).toList()),
                Write.upsert(LISTS, List.copyOf(lists.values())));
        List.of(sites, lists, columns).forEach(Map::clear);
        bytes = 0;
        if (!writes.stream().allMatch(Write::isEmpty)) {
            Retries.run(copy.time(), () -> commit(writes));
        }
    }

    private void commit(List<Write> writes) {
        SyncException.throwIfInterrupted();
        copy.destination().commit(new Batch(writes, List.of()));
    }

    private boolean isWorthWriting(@Nullable Instant seen, @Nullable Instant stored) {
        if (seen == null || stored == null || Due.isFuture(stored, copy.time().now())) {
            return seen != null;
        }
        return seen.isAfter(stored) && (!commits.costly() || !seen.isBefore(stored.plus(CheckTimes.COSTLY_SAVE_EVERY)));
    }

    private synchronized boolean keepsColumns() {
        return ours.contains(LISTS) && ours.contains(COLUMNS);
    }

    private synchronized String storedHash(CatalogList list) {
        Row row = storedLists.get(list.sourceId());
        return row == null ? "" : ListRows.hash(row);
    }

    private synchronized boolean hasFailed() {
        return failure != null;
    }

    private synchronized void fail(SyncException cause) {
        failure = cause;
    }

    /** The first part of a list's hash, which shows an exclusion even when nothing but the state can be read. */
    private static String hashOf(Mapping mapping) {
        Masks masks = mapping.withheld().masks();
        return Uuids.of(keptColumns(mapping) + (masks.equals(Masks.NONE) ? "" : masks.toString())) + "/";
    }

    private static Set<String> keptColumns(Mapping mapping) {
        return mapping.columns().stream()
                .filter(MappedColumn::holdsValues)
                .map(MappedColumn::sourceName)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
