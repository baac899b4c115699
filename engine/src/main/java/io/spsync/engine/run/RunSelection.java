package io.spsync.engine.run;

import io.spsync.core.destination.Destination;
import io.spsync.engine.Discovery;
import io.spsync.engine.Held;
import io.spsync.engine.KnownSite;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.people.SiteDirectory;
import io.spsync.engine.schema.ConfigGuard;
import io.spsync.engine.schema.Exclusions;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.GroupWarnings;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.HeldLists;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SiteRecords;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lists that a command works on, and what was learned of their sites in finding them.
 *
 * @param entries the config's, in its order, but for those that a frugal selection left out. A group has only the sites of this shard.
 * @param everyList finds the lists of every shard and site, which may cost quota
 * @param siteUnits the quota that finding them took
 */
public record RunSelection(
        RunOptions options,
        List<ListSelection> lists,
        List<EntrySites> entries,
        List<String> warnings,
        SelectionContext context,
        SiteDirectory directory,
        long siteUnits,
        Exclusions exclusions,
        ConfigGuard guard,
        Supplier<List<ListSelection>> everyList) {
    public Replication replication() {
        return context.replication();
    }

    /** Those of the lists that are ready to copy. */
    Stream<SelectedList> selected() {
        return lists.stream()
                .filter(ListSelection.Ready.class::isInstance)
                .map(list -> list.ready().selected());
    }

    /** Tests whether a stored list is among those. */
    Predicate<ListState> selects() {
        Set<ListKey> keys = selected().map(SelectedList::key).collect(Collectors.toSet());
        return state -> keys.contains(ListKey.of(replication().name(), state));
    }

    /** Whether the upkeep of a stored list falls to this run even if it does not read the list. */
    boolean maintains(ListState list) {
        return !options.isNarrowed() && ShardAssignment.takes(options.shard(), list);
    }

    /** Tests whether it maintains a stored list that it does not read, and that is not known to be another config's. */
    Predicate<ListState> unread() {
        return selects().negate().and(list -> maintains(list) && list.settings().mayBeFrom(replication()));
    }

    /** The sites that could be read. */
    Stream<SiteLists> readSites() {
        return entries.stream().flatMap(entry -> entry.sites().stream());
    }

    /** Of every list that was found, also those that the options leave out, in the order of their sites; then of the stored ones. */
    public List<ListKey> listKeys() {
        Stream<ListKey> found =
                readSites().flatMap(site -> site.selectedLists().stream()).map(SelectedList::key);
        return Stream.concat(
                        found,
                        stored().stream()
                                .map(state -> ListKey.of(context.replication().name(), state)))
                .toList();
    }

    public SourceCache cache() {
        return context.cache();
    }

    /** Every list that the replication had copied before, chosen now or not. */
    public List<ListState> stored() {
        return context.states();
    }

    /** A site that several entries name comes once for each. */
    public List<KnownSite> sites() {
        return entries.stream().flatMap(entry -> entry.known().stream()).toList();
    }

    public List<Held> heldLists() {
        return readSites()
                .flatMap(site -> site.held().stream()
                        .map(list -> HeldLists.held(site.site().url(), list)))
                .toList();
    }

    /** One sentence for the held lists of each name, however many sites have one. */
    public List<String> heldListsWarnings() {
        return heldLists().stream()
                .collect(Collectors.groupingBy(Held::name, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new Held(
                                Held.Kind.LIST,
                                new ListName(
                                        GroupWarnings.some(alike.stream()
                                                .map(held -> held.list().siteUrl())
                                                .toList()),
                                        "",
                                        null),
                                alike.get(0).name(),
                                alike.get(0).title())
                        .message())
                .toList();
    }

    public List<Discovery.OtherList> others() {
        return readSites().flatMap(site -> site.others().stream()).toList();
    }

    /**
     * Tests whether the config has dropped a stored list of a combined table: its entry, its site or the list itself. A
     * list whose site is deleted, archived, refused, retired or another shard's is not dropped.
     */
    public Predicate<ListState> dropped() {
        return new DroppedLists(entries);
    }

    /** Stores what the config's exclusions have matched, also in lists that this run does not write, and its sites. */
    public void save(Destination destination) {
        if (context.admittedLists().anyOpen() && context.replication().hasGroups()) {
            // The first run admits the lists of every site, whichever shard comes first.
            List<ListSelection> unused = everyList.get();
        }
        context.admittedLists().save();
        context.listWords().save();
        context.siteWords().save();
        exclusions.save();
        new SiteRecords(destination, context.replication().name())
                .save(entries.stream()
                        .flatMap(entry -> entry.changed().stream())
                        .toList());
    }
}
