package io.spsync.lake.table;

import io.spsync.core.destination.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Key prefixes of one length, to find files and rows by. */
final class Prefixes {
    private final int length;
    private final List<Row> sorted;
    private final Set<Row> all;

    Prefixes(List<Row> prefixes) {
        length = prefixes.isEmpty() ? 0 : prefixes.get(0).size();
        sorted = prefixes.stream().sorted(KeyOrder.ofFirst(length)).toList();
        all = new HashSet<>(prefixes);
    }

    boolean match(Row row) {
        return all.contains(row.prefix(length));
    }

    boolean mayBeIn(DataFile file) {
        KeyBounds bounds = file.bounds();
        for (int at = firstNotBelow(bounds); at < sorted.size() && !bounds.isAbove(sorted.get(at), 0); at++) {
            if (bounds.cover(sorted.get(at))) {
                return true;
            }
        }
        return false;
    }

    private int firstNotBelow(KeyBounds bounds) {
        int from = 0;
        int to = sorted.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (bounds.isBelow(sorted.get(middle), 0)) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }
}
