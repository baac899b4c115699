package io.spsync.engine.state;

import io.spsync.core.destination.Destination;
import io.spsync.engine.naming.Uuids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The {@code sp_source_id} of every list in a destination. Ids count up from 1 and are never given twice. Each record
 * holds a block of consecutive ids under the first of them, so two processes that want the same block cannot both get it.
 */
public final class SourceIds {
    private static final String PREFIX = "sources/";
    private static final int BLOCK = 500;

    private final Destination destination;
    private final Map<UUID, Integer> ids = new HashMap<>();
    private int next = 1;

    private SourceIds(Destination destination) {
        this.destination = destination;
    }

    /** Stores an id for each of these lists that has none, in their order. */
    public static SourceIds assign(Destination destination, List<ListKey> lists) {
        SourceIds sources = new SourceIds(destination);
        StateStore.untilAccepted(() -> {
            sources.load();
            for (List<UUID> block = sources.nextBlock(lists); !block.isEmpty(); block = sources.nextBlock(lists)) {
                Stored.absent(PREFIX + sources.next, block, StateFormat.IDS).save(destination);
                sources.add(sources.next, block);
            }
        });
        return sources;
    }

    /** The ids that {@link #assign} would give now. It writes nothing. */
    public static SourceIds preview(Destination destination, List<ListKey> lists) {
        SourceIds sources = new SourceIds(destination);
        sources.load();
        sources.add(sources.next, sources.lacking(lists).toList());
        return sources;
    }

    /** Gives each list's id to its successor. An id that the successor had already is given up for good. Safe to repeat. */
    public static void handOver(Destination destination, Map<ListKey, ListKey> successors) {
        StateStore.untilAccepted(() -> {
            SourceIds sources = preview(destination, List.of());
            Map<UUID, UUID> givenUp = new HashMap<>();
            Map<UUID, UUID> handedOver = new HashMap<>();
            successors.forEach((old, successor) -> sources.find(old).ifPresent(id -> {
                givenUp.put(digest(successor), Uuids.of("given up for " + id + " by " + successor.path()));
                handedOver.put(digest(old), digest(successor));
            }));
            // In this order, so that no list has two ids after a stop.
            replace(destination, givenUp);
            replace(destination, handedOver);
        });
    }

    private static void replace(Destination destination, Map<UUID, UUID> digests) {
        for (Stored<List<UUID>> block : new StateStore(destination).all(PREFIX, StateFormat.IDS)) {
            List<UUID> replaced = block.value().stream()
                    .map(list -> digests.getOrDefault(list, list))
                    .toList();
            if (!replaced.equals(block.value())) {
                block.with(replaced).save(destination);
            }
        }
    }

    /** Empty for a list that no run has selected. */
    public Optional<Integer> find(ListKey list) {
        return Optional.ofNullable(ids.get(digest(list)));
    }

    public int of(ListKey list) {
        return find(list).orElseThrow();
    }

    private void load() {
        new StateStore(destination)
                .all(PREFIX, StateFormat.IDS)
                .forEach(block -> add(Integer.parseInt(block.key().substring(PREFIX.length())), block.value()));
    }

    private void add(int first, List<UUID> block) {
        for (int i = 0; i < block.size(); i++) {
            ids.put(block.get(i), first + i);
        }
        next = Math.max(next, first + block.size());
    }

    private List<UUID> nextBlock(List<ListKey> lists) {
        return lacking(lists).limit(BLOCK).toList();
    }

    private Stream<UUID> lacking(List<ListKey> lists) {
        return lists.stream()
                .map(SourceIds::digest)
                .filter(list -> !ids.containsKey(list))
                .distinct();
    }

    private static UUID digest(ListKey list) {
        return Uuids.of(list.path());
    }
}
