package io.spsync.engine.run;

import static java.util.stream.Collectors.groupingBy;

import io.spsync.core.ErrorCode;
import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.source.SourceList;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication.ListRule;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The words of a group's entry that match in none of its sites. A site may lack a list or a column, but a word that
 * every site lacks is a typo, and in an exclusion it would let something in.
 */
final class GroupTypos {
    private final SelectionContext context;
    private final List<ListSelection.Failed> missingLists = new ArrayList<>();
    private final Map<String, SyncException> byGroup = new HashMap<>();
    private final Map<String, SyncException> byTable = new HashMap<>();

    GroupTypos(SelectionContext context, FoundLists found, int threads) {
        this.context = context;
        for (EntrySites entry : found.entries()) {
            if (entry.rule().group() != null && !entry.sites().stream().allMatch(SiteLists::isRefused)) {
                List<ListState> copied = context.states().stream()
                        .filter(state -> SiteOrigin.of(state).group().equals(ConfiguredSite.groupPrefix(entry.rule())))
                        .toList();
                checkLists(entry, copied);
                checkExcludedLists(entry);
                Map<String, List<ListState>> stored = copied.stream()
                        .collect(groupingBy(state -> state.identity().tableStem()));
                entry.sites().stream()
                        .flatMap(site -> site.selectedLists().stream())
                        .collect(groupingBy(SelectedList::tableStem))
                        .forEach((table, lists) -> new CombinedExclusions(
                                        found.exclusions(), lists, stored.getOrDefault(table, List.of()))
                                .match(threads)
                                .ifPresent(typo -> byTable.put(table, typo)));
            }
        }
    }

    boolean isEmpty() {
        return missingLists.isEmpty() && byGroup.isEmpty() && byTable.isEmpty();
    }

    /** Fails the lists that a typo concerns, and adds a failure for each list that no site has. */
    List<ListSelection> applyTo(List<ListSelection> lists) {
        return Stream.concat(lists.stream().map(this::applyTo), missingLists.stream())
                .toList();
    }

    private ListSelection applyTo(ListSelection list) {
        if (list instanceof ListSelection.Ready ready && ready.selected().combined()) {
            SyncException typo = byGroup.getOrDefault(
                    ready.selected().origin().group(),
                    byTable.get(ready.selected().tableStem()));
            return typo == null ? list : new ListSelection.Failed(list.name(), typo);
        }
        return list;
    }

    private void checkLists(EntrySites entry, List<ListState> copied) {
        SiteRule rule = entry.rule();
        for (ListRule list : rule.lists()) {
            String word = list.name();
            if (entry.sites().stream().noneMatch(site -> site.has(word))
                    && copied.stream().noneMatch(state -> state.answersTo(word))
                    && rule.excludeLists().stream().noneMatch(word::equalsIgnoreCase)) {
                missingLists.add(new ListSelection.Failed(
                        new ListName(rule.shown(), word, null),
                        new SyncException(
                                ErrorCode.NOT_FOUND,
                                "There is no list '" + word + "' on any of " + sitesOf(rule)
                                        + " that this sign-in can see.",
                                Nearest.hint(word, titles(entry)) + "Check the name with `spsync discover`.")));
            }
        }
    }

    private void checkExcludedLists(EntrySites entry) {
        SiteRule rule = entry.rule();
        String prefix = ConfiguredSite.groupPrefix(rule);
        for (String text : rule.excludeLists()) {
            ExclusionWord word = new ExclusionWord(text);
            Stream<String> siteIds = Stream.concat(
                    entry.sites().stream().map(site -> site.site().id()),
                    context.members().stream()
                            .filter(member -> member.group().equals(prefix))
                            .map(member -> member.siteId()));
            if (!word.isPattern()
                    && rule.lists().stream().noneMatch(list -> list.name().equalsIgnoreCase(text))
                    && siteIds.noneMatch(id ->
                            context.listWords().in(MatchedWords.scope(id)).containsKey(MatchedWords.normal(text)))) {
                byGroup.put(
                        prefix,
                        SyncException.config(
                                "exclude_lists names '" + text + "', which is no list of any of " + sitesOf(rule)
                                        + ", so nothing of them is copied.",
                                word.advice(titles(entry))));
            }
        }
    }

    private static String sitesOf(SiteRule rule) {
        return "the sites with the prefix " + rule.prefix();
    }

    private static Set<String> titles(EntrySites entry) {
        return entry.sites().stream()
                .flatMap(site -> site.visible().stream())
                .map(SourceList::title)
                .collect(Collectors.toSet());
    }
}
