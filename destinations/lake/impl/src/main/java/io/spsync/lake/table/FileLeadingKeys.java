package io.spsync.lake.table;

import io.spsync.core.destination.Row;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Tells which values the first key column has in one table, from its files' bounds where they say. Any other file is read
 * once, since a file never changes.
 */
final class FileLeadingKeys {
    private final Map<DataFile, Set<Row>> read = new ConcurrentHashMap<>();

    /**
     * @param prefix of one value
     * @param reader gives the distinct prefixes of that length in a file
     */
    boolean contain(Row prefix, List<DataFile> files, Function<DataFile, Set<Row>> reader) {
        read.keySet().retainAll(Set.copyOf(files));
        List<DataFile> candidates = files.stream()
                .filter(file -> file.rows() != 0 && file.bounds().cover(prefix))
                .toList();
        return candidates.stream().anyMatch(file -> file.bounds().startOrEndWith(prefix))
                || candidates.stream()
                        .anyMatch(file -> read.computeIfAbsent(file, reader).contains(prefix));
    }
}
