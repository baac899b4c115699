package io.spsync.engine.select;

import static java.util.stream.Collectors.groupingBy;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.state.Admitted;
import io.spsync.engine.state.GroupMember;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteRecords;
import io.spsync.engine.state.StateStore;
import java.util.List;
import java.util.Map;

/**
 * What finding a replication's sites needs: the source, and the state that earlier runs left.
 *
 * @param statesBySite by {@link MatchedWords#scope}
 * @param retired the addresses of retired sites, by the same
 */
public record SelectionContext(
        Replication replication,
        SourceCache cache,
        List<ListState> states,
        Map<String, List<ListState>> statesBySite,
        List<GroupMember> members,
        Map<String, String> retired,
        MatchedWords listWords,
        MatchedWords siteWords,
        Admitted admittedLists,
        Timekeeper time) {
    public static SelectionContext load(
            Replication replication, SourceCache cache, Destination destination, Timekeeper time) {
        List<ListState> states = new StateStore(destination).lists(replication.name());
        SiteRecords records = new SiteRecords(destination, replication.name());
        return new SelectionContext(
                replication,
                cache,
                states,
                bySite(states),
                replication.hasGroups() ? records.members() : List.of(),
                records.retired(),
                MatchedWords.ofLists(destination, replication.name()),
                MatchedWords.ofSites(destination, replication.name()),
                Admitted.lists(destination, replication.name()),
                time);
    }

    /** As if the config had only these entries. */
    public SelectionContext narrowedTo(List<SiteRule> rules) {
        Replication narrowed = new Replication(
                replication.name(),
                rules,
                replication.defaults(),
                replication.deletes(),
                replication.reportingViews(),
                replication.embedding(),
                replication.origin(),
                replication.purgeDeletedAfter());
        return with(narrowed, states);
    }

    /** As if only these lists had been copied. */
    public SelectionContext knowing(List<ListState> lists) {
        return with(replication, lists);
    }

    private SelectionContext with(Replication config, List<ListState> lists) {
        return new SelectionContext(
                config, cache, lists, bySite(lists), members, retired, listWords, siteWords, admittedLists, time);
    }

    private static Map<String, List<ListState>> bySite(List<ListState> lists) {
        return lists.stream()
                .collect(groupingBy(state -> MatchedWords.scope(state.identity().siteId())));
    }

    public List<ListState> statesOf(String siteId) {
        return statesBySite.getOrDefault(MatchedWords.scope(siteId), List.of());
    }

    public boolean isRetired(String siteId) {
        return retired.containsKey(MatchedWords.scope(siteId));
    }

    /** When one of the site's lists was last current, in epoch milliseconds, or 0 for never. */
    public long lastRead(String siteId) {
        return statesOf(siteId).stream()
                .mapToLong(state -> state.lastCurrent())
                .max()
                .orElse(0);
    }

    /** One failure for each list that was copied from the site, so that its own record shows it; else one for the site. */
    public static List<ListSelection.Failed> failures(
            SiteRule rule, String siteUrl, List<ListState> copied, SyncException failure) {
        List<ListSelection.Failed> lists = copied.stream()
                .filter(state -> rule.lists().isEmpty()
                        ? rule.excludeLists().stream().noneMatch(state::answersTo)
                        : rule.lists().stream().anyMatch(list -> state.answersTo(list.name())))
                .map(state -> new ListSelection.Failed(state.listName(), failure))
                .toList();
        return lists.isEmpty() ? List.of(new ListSelection.Failed(new ListName(siteUrl, "", null), failure)) : lists;
    }
}
