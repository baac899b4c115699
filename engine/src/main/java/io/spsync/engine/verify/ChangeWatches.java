package io.spsync.engine.verify;

import io.spsync.core.source.ListReader;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Site;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** What changes in the verified lists while they are compared. Every watch starts before any list is read. */
public final class ChangeWatches implements AutoCloseable {
    private final Map<String, Supplier<Set<Integer>>> watches = new ConcurrentHashMap<>();
    private final List<ListReader> readers = new CopyOnWriteArrayList<>();

    public void start(Source source, SourceList list) {
        ListReader reader = source.open(new ReadPlan(list, List.of(), List.of(), null, id -> true), warning -> {});
        readers.add(reader);
        watches.put(key(list.site(), list.id()), reader.watch());
    }

    /** Empty for a list that is not watched. */
    Set<Integer> changed(Site site, UUID listId) {
        Supplier<Set<Integer>> watch = watches.get(key(site, listId));
        if (watch == null) {
            return Set.of();
        }
        synchronized (watch) {
            return watch.get();
        }
    }

    @Override
    public void close() {
        readers.forEach(ListReader::close);
    }

    private static String key(Site site, UUID listId) {
        return site.id() + "/" + listId;
    }
}
