package io.spsync.engine.model;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.schema.PendingExclusions;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Decides which of a replication's stored lists may be reported from. */
final class ShownLists {
    final Map<Integer, Shown> bySource = new TreeMap<>();
    final List<String> warnings = new ArrayList<>();

    private final Map<String, List<Integer>> hidden = new HashMap<>();

    record Shown(CatalogList entry, Mapping mapping, ListSettings settings) {}

    /** Fails if a run would erase values from a list that it can read. */
    ShownLists(Destination destination, Replication replication, List<ListState> states) {
        PendingExclusions exclusions = new PendingExclusions(replication, destination, states);
        Function<ListState, Optional<CatalogList>> entries =
                new StoredCatalog(destination, replication.name()).entries();
        for (ListState state : states) {
            CatalogList entry = entries.apply(state).orElse(null);
            if (entry != null && entry.state() == CatalogList.State.REMOVED) {
                continue;
            }
            ListSettings settings = exclusions.settings(state).orElse(null);
            if (entry == null) {
                warn(state.listName(), "is left out, as the catalog does not have it yet. A run adds it.");
            } else if (settings == null) {
                warn(state.listName(), "is left out, as the config no longer asks for it.");
            } else if (!exclusions.isPending(state, settings, entry)) {
                bySource.put(entry.sourceId(), new Shown(entry, state.mapping(), settings));
            } else if (entry.state() == CatalogList.State.ACTIVE) {
                throw SyncException.config(
                        "The config has exclusions or masks that no run has applied to " + entry.table() + " yet.",
                        "Run it first with `spsync run`, and then try again.");
            } else {
                warn(state.listName(), "is left out until a run has applied the config's exclusions and masks to it.");
            }
        }
        dropReplaced();
        bySource.values().stream()
                .map(Shown::entry)
                .filter(entry -> entry.lastChecked() == null)
                .forEach(entry -> warn(entry.listName(), "is incomplete, as its first load has not ended."));
        for (ListState state : states) {
            Membership member = state.mapping().membership();
            if (member != null && !bySource.containsKey(member.sourceId())) {
                hidden.computeIfAbsent(state.mapping().table(), table -> new ArrayList<>())
                        .add(member.sourceId());
            }
        }
    }

    /** The sources of a combined table that are not shown. */
    List<Integer> hiddenIn(String listTable) {
        return hidden.getOrDefault(listTable, List.of());
    }

    /** A deleted site's rows would be counted twice once a new site at its address has the list. */
    private void dropReplaced() {
        Set<String> current = bySource.values().stream()
                .map(Shown::entry)
                .filter(entry -> entry.state().isCopied())
                .map(ShownLists::place)
                .collect(Collectors.toSet());
        bySource.values().removeIf(list -> !list.entry().state().isCopied() && current.contains(place(list.entry())));
    }

    private static String place(CatalogList list) {
        return list.table() + " " + SiteUrls.comparable(list.siteUrl());
    }

    private void warn(ListName list, String words) {
        warnings.add(list.label() + " " + words);
    }
}
