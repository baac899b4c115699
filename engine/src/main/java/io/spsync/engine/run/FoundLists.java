package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Replication;
import io.spsync.engine.Tuning;
import io.spsync.engine.schema.Exclusions;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.TableNames;
import io.spsync.engine.state.Admitted;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The lists of every entry of one site, and of some or all of each group's sites, with their tables' names. */
record FoundLists(List<EntrySites> entries, List<SiteLists> sites, List<ListSelection> lists, Exclusions exclusions) {
    /** @param takesSite tests the id of a group's site */
    static FoundLists of(
            SelectionContext context,
            Destination destination,
            MatchedWords columnWords,
            Tuning tuning,
            Predicate<String> takesSite) {
        refuseTwinGroups(context.replication());
        List<EntrySites> entries = new SiteResolver(context, tuning).all(takesSite);
        List<SiteLists> sites =
                entries.stream().flatMap(entry -> entry.sites().stream()).toList();
        refuseTwins(sites);
        List<ListSelection> lists = new ArrayList<>(Retries.of(
                tuning.time(),
                () -> new TableNames(destination, context.replication().name(), context.states(), sites).lists()));
        entries.forEach(entry -> lists.addAll(entry.failures()));
        return new FoundLists(
                entries,
                sites,
                lists,
                new Exclusions(
                        context.replication(),
                        context.cache(),
                        sites,
                        context.states(),
                        columnWords,
                        Admitted.columns(destination, context.replication().name())));
    }

    /** Each would take the other's sites for its own. */
    private static void refuseTwinGroups(Replication replication) {
        Set<String> prefixes = new HashSet<>();
        for (Replication.SiteRule rule : replication.sites()) {
            if (rule.group() != null && !prefixes.add(ConfiguredSite.groupPrefix(rule))) {
                throw SyncException.config(
                        "Two entries of many sites both have the prefix '" + ConfiguredSite.groupPrefix(rule) + "'.",
                        "Give one of them a prefix of its own, or make them one entry.");
            }
        }
    }

    private static void refuseTwins(List<SiteLists> sites) {
        Map<String, SiteLists> byPrefix = new HashMap<>();
        Set<ListKey> lists = new HashSet<>();
        for (SiteLists site : sites) {
            SiteLists other = byPrefix.put(site.prefix(), site);
            if (other != null && !mayShareAPrefix(site, other)) {
                throw SyncException.config(
                        "The sites " + other.site().url() + " and "
                                + site.site().url() + " both have the prefix '" + site.prefix() + "'.",
                        "Give one of them a prefix of its own.");
            }
            for (SelectedList selected : site.selectedLists()) {
                if (!lists.add(selected.key())) {
                    throw SyncException.config(
                            "The config names " + selected.subject() + " twice.",
                            sites.stream().anyMatch(each -> each.origin().inGroup())
                                    ? "Remove one of the two, or leave the site out of one entry with exclude_sites."
                                    : "Remove one of the two.");
                }
            }
        }
    }

    private static boolean mayShareAPrefix(SiteLists one, SiteLists other) {
        return one.origin().inGroup() == other.origin().inGroup()
                && (one.origin().inGroup()
                        || one.site().id().equals(other.site().id()));
    }
}
