package io.spsync.engine.catalog;

import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Gathers lists' columns by table, in memory that does not grow with the lists of a combined table. Where its lists
 * disagree, a live column wins, and then the lowest source id. A choice of any list is a choice of the table. The result
 * does not depend on the order of the calls. Safe for many threads.
 */
public final class MergedTables {
    private static final Comparator<Seen> FIRST =
            Comparator.comparingInt(Seen::sourceId).thenComparingInt(Seen::number);
    private static final Comparator<Seen> BEST =
            Comparator.comparing((Seen seen) -> seen.column().state()).thenComparing(FIRST);

    private final Map<String, OfTable> tables = new HashMap<>();

    private record Seen(int sourceId, int number, CatalogTable table, CatalogColumn column) {}

    private static final class OfTable {
        final Map<String, Seen> columns = new HashMap<>();
        final Map<String, Map<String, Long>> choices = new HashMap<>();

        /** The first column's row has the table's comment. */
        Seen head() {
            return columns.values().stream().min(BEST).orElseThrow();
        }

        CatalogTable table() {
            return head().table()
                    .with(columns.values().stream()
                            .sorted(Comparator.comparing(
                                            (Seen seen) -> !seen.column().key())
                                    .thenComparing(FIRST))
                            .map(seen -> withAllChoices(seen.column()))
                            .toList());
        }

        private CatalogColumn withAllChoices(CatalogColumn column) {
            List<String> all = choices.getOrDefault(column.column().name(), Map.of()).entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .toList();
            return column.with(column.comment(), column.origin().withChoices(all));
        }
    }

    /** Adds all the tables of one list. */
    public void add(int sourceId, List<CatalogTable> ofList) {
        int number = 1;
        for (CatalogTable table : ofList) {
            add(sourceId, number, table);
            number += table.columns().size();
        }
    }

    /** @param firstNumber the place of the table's first column among all the list's */
    public synchronized void add(int sourceId, int firstNumber, CatalogTable table) {
        OfTable merged = tables.computeIfAbsent(table.name(), name -> new OfTable());
        int number = firstNumber;
        for (CatalogColumn column : table.columns()) {
            String name = column.column().name();
            merged.columns.merge(name, new Seen(sourceId, number++, table, column), BinaryOperator.minBy(BEST));
            long place = (long) sourceId << Integer.SIZE;
            for (String choice : column.origin().choices()) {
                merged.choices.computeIfAbsent(name, unused -> new HashMap<>()).merge(choice, place++, Math::min);
            }
        }
    }

    /** By their lists' tables, each of which comes before its child tables. */
    public synchronized List<CatalogTable> tables() {
        return tables.values().stream()
                .sorted(Comparator.comparing(
                        OfTable::head,
                        Comparator.comparing((Seen head) -> head.table().listTable())
                                .thenComparing(head -> head.table().role() != CatalogTable.Role.ITEMS)
                                .thenComparing(FIRST)))
                .map(OfTable::table)
                .toList();
    }
}
