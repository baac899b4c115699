package io.spsync.engine.run;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.Event;
import io.spsync.engine.Held;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.Shard;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.HeldLists;
import io.spsync.engine.state.HoldFormat;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.PendingEvents;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stores which lists are held, with a record for each site that has any, and tells of each list once. */
public record HeldListRecords(Destination destination, Replication replication, EventLog events, Listener listener) {
    /**
     * A record of another config file under the same name is left alone.
     *
     * @param whole whether the run has looked at every site of its shard
     */
    public void update(RunSelection selection, Shard shard, boolean whole) {
        String prefix = HeldLists.prefix(replication.name());
        Map<String, SiteLists> seen = new TreeMap<>();
        selection.entries().stream()
                .flatMap(entry -> entry.sites().stream())
                .filter(site -> !site.isRefused())
                .forEach(site -> seen.merge(
                        prefix + MatchedWords.scope(site.origin().siteId()),
                        site,
                        (one, other) -> one.held().isEmpty() ? other : one));
        boolean complete = whole
                && selection.entries().stream()
                        .allMatch(entry -> entry.failures().isEmpty());
        StateStore.untilAccepted(() -> {
            Map<String, Stored<HeldLists>> records = new TreeMap<>();
            new StateStore(destination)
                    .all(prefix, HoldFormat.LISTS)
                    .forEach(record -> records.put(record.key(), record));
            seen.forEach((key, site) -> {
                if (!site.held().isEmpty()) {
                    store(
                            requireNonNullElse(
                                    records.remove(key),
                                    new Stored<>(key, StateChange.ABSENT, HeldLists.none(), HoldFormat.LISTS)),
                            site);
                }
            });
            remove(records.values().stream()
                    .filter(record -> record.value().origin().equals(origin()))
                    .filter(record -> seen.containsKey(record.key())
                            || !replication.holdsNewLists()
                            || (complete
                                    && ShardAssignment.takesSite(
                                            shard, record.value().siteId())))
                    .toList());
        });
    }

    private void store(Stored<HeldLists> record, SiteLists site) {
        HeldLists before = record.value();
        PendingEvents outbox = before.events();
        HeldLists now = new HeldLists(site.origin().siteId(), site.site().url(), origin(), site.held(), outbox);
        List<Held> fresh = site.held().stream()
                .filter(list ->
                        before.lists().stream().noneMatch(known -> known.id().equals(list.id())))
                .map(list -> HeldLists.held(now.siteUrl(), list))
                .toList();
        fresh.forEach(held ->
                outbox.add(events.event(Event.Kind.LIST_HELD, held.problem()).of(held.list())));
        Stored<HeldLists> saved = now.equals(before) ? record : record.with(now).save(destination);
        fresh.forEach(listener::held);
        events.flush(saved, outbox);
    }

    private void remove(List<Stored<HeldLists>> records) {
        if (!records.isEmpty()) {
            destination.commit(new Batch(
                    events.writes(records.stream()
                            .flatMap(record -> record.value().events().all().stream())
                            .toList()),
                    records.stream().map(Stored::removal).toList()));
        }
    }

    private String origin() {
        return Uuids.of(requireNonNullElse(replication.origin(), "")).toString();
    }
}
