package io.spsync.engine.run;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Batch;
import io.spsync.engine.Event;
import io.spsync.engine.Held;
import io.spsync.engine.Listener;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.HeldLists;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.PendingEvents;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stores which lists are held, with a record for each site that has any, and tells of each list once. */
public record HeldListRecords(CopyContext copy, RunSelection selection, Listener listener) {
    /** A record of another config file under the same name is left alone. */
    void update() {
        String prefix = HeldLists.prefix(selection.replication().name());
        Map<String, SiteLists> seen = new TreeMap<>();
        selection
                .readSites()
                .filter(site -> !site.isRefused())
                .forEach(site -> seen.merge(
                        prefix + MatchedWords.scope(site.origin().siteId()),
                        site,
                        (one, other) -> one.held().isEmpty() ? other : one));
        boolean complete = !selection.options().isNarrowed()
                && selection.entries().stream()
                        .allMatch(entry -> entry.failures().isEmpty());
        StateStore.untilAccepted(() -> {
            Map<String, Stored<HeldLists>> records = copy.store().byKey(prefix, StateFormat.HELD_LISTS);
            seen.forEach((key, site) -> {
                if (!site.held().isEmpty()) {
                    store(
                            requireNonNullElse(
                                    records.remove(key), Stored.absent(key, HeldLists.none(), StateFormat.HELD_LISTS)),
                            site);
                }
            });
            remove(records.values().stream()
                    .filter(record -> record.value().origin().equals(origin()))
                    .filter(record -> seen.containsKey(record.key())
                            || !selection.replication().holdsNewLists()
                            || (complete
                                    && ShardAssignment.takesSite(
                                            selection.options().shard(),
                                            record.value().siteId())))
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
        fresh.forEach(held -> outbox.add(
                copy.events().event(Event.Kind.LIST_HELD, held.problem()).of(held.list())));
        Stored<HeldLists> saved = now.equals(before) ? record : record.with(now).save(copy.destination());
        fresh.forEach(listener::held);
        copy.events().flush(saved, outbox);
    }

    private void remove(List<Stored<HeldLists>> records) {
        if (!records.isEmpty()) {
            copy.destination()
                    .commit(new Batch(
                            copy.events()
                                    .writes(records.stream()
                                            .flatMap(record -> record.value().events().all().stream())
                                            .toList()),
                            records.stream().map(Stored::removal).toList()));
        }
    }

    private String origin() {
        return Uuids.of(requireNonNullElse(selection.replication().origin(), ""))
                .toString();
    }
}
