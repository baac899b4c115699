package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.Usage;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.RunOptions;
import io.spsync.engine.people.SiteDirectory;
import io.spsync.engine.schema.ConfigGuard;
import io.spsync.engine.select.GroupWarnings;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link RunSelection}. Of a group, it looks only at the sites that the run is about, unless a word of the config
 * matches in none of those: whether that is a typo must not depend on the shard.
 */
final class Selector {
    private final RunFactory runs;
    private final RunOptions options;

    private final SelectionContext context;
    private final MatchedWords columnWords;
    private @Nullable FoundLists whole;

    Selector(RunFactory runs, SourceCache cache, RunOptions options) {
        this.runs = runs;
        this.options = options;
        this.context = Retries.of(
                runs.tuning().time(),
                () -> SelectionContext.load(
                        runs.replication(),
                        cache,
                        runs.destination(),
                        runs.tuning().time()));
        this.columnWords =
                MatchedWords.ofColumns(runs.destination(), runs.replication().name());
    }

    RunSelection select(boolean frugal) {
        Usage before = runs.source().usage();
        SiteFilter site = options.site() == null ? null : SiteFilter.of(context, options.site());
        Predicate<String> takesSite =
                site != null ? site::mayLeadTo : id -> ShardAssignment.takesSite(options.shard(), id);
        Optional<FoundLists> narrowed = frugal && site == null ? findNamed(takesSite) : Optional.empty();
        FoundLists found = narrowed.orElseGet(() -> find(takesSite));
        if (narrowed.isEmpty()
                && (!context.replication().hasGroups()
                        || (site == null && options.shard().count() == 1))) {
            whole = found;
        }
        List<String> warnings = new ArrayList<>();
        found.entries().forEach(entry -> warnings.addAll(entry.warnings()));
        SiteDirectory directory = new SiteDirectory(context.cache(), narrowed.isPresent());
        List<ListSelection> lists = withPeople(found, directory, warnings);
        long siteUnits = runs.source().usage().since(before).units();

        lists = typos(found).applyTo(lists);
        ListFilter words = new ListFilter(options.lists());
        List<ListSelection> named = words.apply(lists, words.matchesEveryWord(lists) ? lists : whole().lists());
        if (site != null) {
            named = site.apply(found, named);
        }
        requireDefaultsToMatch(found);
        List<ListSelection> share = named.stream().filter(inShard(found)).toList();
        trustListedColumns(found);
        if (share.isEmpty() && options.shard().count() > 1) {
            warnings.add("None of the lists falls to this shard.");
        }
        return new RunSelection(
                options,
                share,
                found.entries(),
                warnings,
                context,
                directory,
                siteUnits,
                found.exclusions(),
                new ConfigGuard(context.replication(), options.confirmConfig()),
                () -> whole().lists());
    }

    /** Empty if that would leave no entry out, or if the words no longer mean what the state says. */
    private Optional<FoundLists> findNamed(Predicate<String> takesSite) {
        NamedEntries entries = new NamedEntries(context, options.lists());
        List<SiteRule> rules = entries.rules();
        if (rules.size() == context.replication().sites().size()) {
            return Optional.empty();
        }
        ListFilter words = new ListFilter(options.lists());
        return Optional.of(FoundLists.of(
                        context.narrowedTo(rules), runs.destination(), columnWords, runs.tuning(), takesSite))
                .filter(found -> words.matchesEveryWord(found.lists())
                        && entries.areCopied(words.apply(found.lists(), found.lists())));
    }

    /** Before any list is planned, since a plan needs the columns of the lists that it looks up too. */
    private void trustListedColumns(FoundLists found) {
        for (SiteLists site : found.sites()) {
            for (SelectedList selected : site.selectedLists()) {
                context.statesOf(selected.origin().siteId()).stream()
                        .filter(state -> state.identity()
                                .listId()
                                .equals(selected.list().id().toString()))
                        .forEach(state -> context.cache().trustListing(selected.list(), state));
            }
        }
    }

    private FoundLists find(Predicate<String> takesSite) {
        return FoundLists.of(context, runs.destination(), columnWords, runs.tuning(), takesSite);
    }

    private synchronized FoundLists whole() {
        if (whole == null) {
            whole = find(id -> true);
        }
        return whole;
    }

    private GroupTypos typos(FoundLists found) {
        boolean complete = whole != null;
        GroupTypos typos = Retries.of(
                runs.tuning().time(),
                () -> new GroupTypos(context, found, runs.tuning().parallelLists()));
        return typos.isEmpty() || complete ? typos : typos(whole());
    }

    private void requireDefaultsToMatch(FoundLists found) {
        boolean complete = found.equals(whole);
        try {
            Retries.of(
                            runs.tuning().time(),
                            () -> new DefaultWords(
                                    context.replication().defaults(), found.exclusions(), context.states()))
                    .requireMatches(found.lists(), runs.tuning().parallelLists());
        } catch (SyncException unmatched) {
            if (complete) {
                throw unmatched;
            }
            requireDefaultsToMatch(whole());
        }
    }

    /** Reads each site's people. Returns the lists, of which those fail whose site's people could not be asked for. */
    private List<ListSelection> withPeople(FoundLists found, SiteDirectory directory, List<String> warnings) {
        Map<Site, SyncException> failures = new HashMap<>();
        List<SiteLists> sites = found.sites().stream()
                .filter(site ->
                        !site.origin().inGroup() || !site.selectedLists().isEmpty())
                .toList();
        Workers.failures(runs.tuning().parallelLists(), sites, site -> directory.load(site.site()), Map::entry)
                .forEach(failed -> failures.put(failed.getKey().site(), failed.getValue()));
        List<String> unread = new ArrayList<>();
        for (SiteLists site : sites) {
            warnings.addAll(site.warnings());
            if (!failures.containsKey(site.site())
                    && !directory.enter(site.site())
                    && !site.selectedLists().isEmpty()) {
                unread.add(site.site().url());
            }
        }
        if (!unread.isEmpty()) {
            warnings.add("The user list of " + GroupWarnings.some(unread)
                    + " cannot be read, so people are known only by what items say"
                    + " of them, with their email as login. Read access to the whole site would resolve them all.");
        }
        return found.lists().stream()
                .map(list -> {
                    SyncException failure = list instanceof ListSelection.Ready ready
                            ? failures.get(ready.selected().list().site())
                            : null;
                    return failure == null ? list : new ListSelection.Failed(list.name(), failure);
                })
                .toList();
    }

    /** A group's lists go by their site, and all others by their table. */
    private Predicate<ListSelection> inShard(FoundLists found) {
        Map<String, String> groupSites = found.entries().stream()
                .filter(entry -> entry.rule().group() != null)
                .flatMap(entry -> entry.known().stream())
                .collect(Collectors.toMap(site -> site.url(), site -> site.id(), (one, other) -> one));
        return list -> {
            if (list instanceof ListSelection.Ready ready) {
                return ready.selected().combined()
                        ? ShardAssignment.takesSite(
                                options.shard(), ready.selected().origin().siteId())
                        : ShardAssignment.takes(options.shard(), list.name());
            }
            String siteId = groupSites.get(list.name().siteUrl());
            return siteId == null
                    ? ShardAssignment.takes(options.shard(), list.name())
                    : ShardAssignment.takesSite(options.shard(), siteId);
        };
    }
}
