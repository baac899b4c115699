package io.spsync.engine.state;

import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Site;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * One list's takeover of another's tables: all that is needed to finish it without SharePoint.
 *
 * @param columnIds the new id of each column that goes on, by its old one
 * @param columnNames the new internal name of each that has another, by its old one
 * @param lookupOffsets for each lookup that goes on with another target, what its old ids get, by its first name in the copy
 * @param removesRows whether the copy keeps no deleted rows
 */
public record Succession(
        ListIdentity from,
        ListIdentity to,
        Map<String, String> columnIds,
        Map<String, String> columnNames,
        Map<String, Integer> lookupOffsets,
        boolean removesRows) {
    public boolean changesCollection() {
        return !Site.collectionOf(from.siteId()).equals(Site.collectionOf(to.siteId()));
    }

    /** These internal names or ids of the old list's columns, and then what the new list has in their place. A name that has gone to another column is dropped. */
    public List<String> withSuccessors(List<String> columns) {
        return Stream.concat(
                        columns.stream().filter(column -> !columnNames.containsValue(column)),
                        columns.stream()
                                .flatMap(column ->
                                        Stream.ofNullable(columnNames.getOrDefault(column, columnIds.get(column)))))
                .distinct()
                .toList();
    }

    /** Turns the old list's state into the new one's. Names and settings stay, and all that was read is forgotten. */
    public void applyTo(ListState state) {
        int offset = FormerLists.nextOffset(state);
        state.contents().setAside(from, offset);
        state.largeItems().renumber(offset);

        state.identify(to);
        state.adopt(rebound(state.mapping()));
        state.reinstate();
        state.oweFullRefresh();
        state.noteColumns("");
        state.forgetPermissions();
        state.owedItems.values().forEach(OwedItems::clear);
        state.history().retain(new RoaringBitmap());
        state.retention().rescan();
        // Erasures are counted for each site collection, so the old count says nothing of the new list.
        state.followErasures(0);

        state.owed().dropWorkOnLiveRows();
        state.visibility().forget();
    }

    private Mapping rebound(Mapping old) {
        List<MappedColumn> columns = old.columns().stream().map(this::rebound).toList();
        Map<String, ColumnType> inferred = new TreeMap<>();
        old.inferred().forEach((id, type) -> inferred.put(columnIds.getOrDefault(id, id), type));
        Map<String, List<String>> matched = new TreeMap<>();
        old.matched().forEach((word, names) -> matched.put(word, withSuccessors(names)));
        return new Mapping(
                old.table(),
                old.view(),
                columns,
                inferred,
                matched,
                old.displayNames(),
                old.formerTables(),
                old.features(),
                old.withheld(),
                old.membership(),
                old.localZone());
    }

    private MappedColumn rebound(MappedColumn old) {
        String id = columnIds.get(old.id().toString());
        return id == null
                ? old
                : new MappedColumn(
                        UUID.fromString(id),
                        columnNames.getOrDefault(old.sourceName(), old.sourceName()),
                        old.title(),
                        old.type(),
                        old.recipe(),
                        old.stem(),
                        old.version(),
                        old.names(),
                        old.status(),
                        old.lineage());
    }
}
