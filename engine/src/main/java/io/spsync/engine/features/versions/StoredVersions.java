package io.spsync.engine.features.versions;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.Version;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.FormerLists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the destination holds of some items in the history or a log, to compare with what it should hold. */
final class StoredVersions {
    final Table table;
    final BiFunction<Integer, List<Version>, HistoryRows> mapper;
    private final List<Row> lacking = new ArrayList<>();
    private final List<Row> surplus = new ArrayList<>();
    private final Map<Integer, Set<Row>> rows;
    private final List<Integer> unversioned;

    /** Where each lookup's id is. Its text follows it. */
    private final List<Integer> lookups;

    StoredVersions(
            ItemTable items,
            Layout layout,
            Table table,
            List<Integer> ids,
            BiFunction<Integer, List<Version>, HistoryRows> mapper) {
        this.table = table;
        this.mapper = (id, versions) -> withFormerTargets(mapper.apply(id, versions));
        lookups = layout.fields().stream()
                .filter(field -> table.equals(layout.versioning().history()))
                .filter(field -> field.child() == null && field.source().lookup() != null)
                .flatMap(field -> field.columns().stream().limit(1))
                .map(column -> table.indexOf(column.name()))
                .toList();
        rows = items.read(table, ids).stream().collect(Collectors.groupingBy(ItemTable::idOf, Collectors.toSet()));
        unversioned = layout.fields().stream()
                .filter(field -> table.equals(layout.versioning().history()))
                .filter(field -> field.child() == null)
                .flatMap(field -> field.columns().stream()
                        .filter(column ->
                                column.use() == Column.Use.LABEL || BuiltIns.changesUnreported(field.source())))
                .map(column -> table.indexOf(column.name()))
                .toList();
    }

    /** Notes the rows to write, and those that SharePoint no longer retains. Returns whether a stored value is lost. */
    boolean put(HistoryRows wanted) {
        Map<Row, Row> before = new HashMap<>();
        of(wanted).forEach(row -> before.put(row.prefix(table.keySize()), row));
        // A log loses its rows, not their values, when its column has just been removed.
        boolean blanks = wanted.rows().isEmpty() && !before.isEmpty();
        for (Row row : wanted.rows()) {
            Row stored = before.remove(row.prefix(table.keySize()));
            if (!row.equals(stored)) {
                lacking.add(row);
                blanks |= stored != null
                        && IntStream.range(0, row.size()).anyMatch(i -> row.get(i) == null && stored.get(i) != null);
            }
        }
        surplus.addAll(before.values());
        return blanks;
    }

    Stream<Write> writes() {
        return Stream.of(Write.upsert(table, lacking), ItemTable.deleteRows(table, surplus));
    }

    /** What changes without a save, such as a lookup's text or a term's label, stays as it was when last read. */
    boolean agrees(HistoryRows wanted) {
        return comparable(of(wanted)).equals(comparable(wanted.rows()));
    }

    /**
     * SharePoint gives an old version's lookup as an id in the list that the column points into now. Where the stored
     * id is known to be of an earlier target, it stays, with its text.
     */
    private HistoryRows withFormerTargets(HistoryRows wanted) {
        if (lookups.isEmpty()) {
            return wanted;
        }
        Map<Row, Row> stored = new HashMap<>();
        of(wanted).forEach(row -> stored.put(row.prefix(table.keySize()), row));
        List<Row> kept = wanted.rows().stream()
                .map(row -> withFormerTargets(row, stored.getOrDefault(row.prefix(table.keySize()), row)))
                .toList();
        return new HistoryRows(wanted.id(), kept, wanted.issues());
    }

    private Row withFormerTargets(Row wanted, Row stored) {
        Row old = Row.generate(
                stored.size(), i -> stored.get(i) instanceof Malformed malformed ? malformed.meaning() : stored.get(i));
        List<Integer> former = lookups.stream()
                .filter(at -> old.get(at) instanceof Long was
                        && wanted.get(at) instanceof Long now
                        && !was.equals(now)
                        && was >= FormerLists.DETACHED
                        && was % FormerLists.SPAN == now % FormerLists.SPAN)
                .toList();
        return Row.generate(wanted.size(), i -> (former.contains(i) || former.contains(i - 1) ? old : wanted).get(i));
    }

    private Set<Row> comparable(Collection<Row> some) {
        return some.stream()
                .map(row -> Row.of(IntStream.range(0, row.size())
                        .filter(i -> !unversioned.contains(i))
                        .mapToObj(row::get)
                        .toArray()))
                .collect(Collectors.toSet());
    }

    private Set<Row> of(HistoryRows wanted) {
        return rows.getOrDefault(wanted.id(), Set.of());
    }
}
