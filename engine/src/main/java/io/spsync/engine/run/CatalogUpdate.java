package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogList;
import io.spsync.engine.KnownSite;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.RunReport;
import io.spsync.engine.UncopiedList;
import io.spsync.engine.catalog.CatalogWriter;
import io.spsync.engine.catalog.ListRunTracker;
import io.spsync.engine.catalog.LookupTables;
import io.spsync.engine.catalog.SiteRows;
import io.spsync.engine.catalog.UncopiedLists;
import io.spsync.engine.catalog.UnreadEntry;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the catalog up to date in one run: each list as its run ends, and then the sites and the other lists. */
public final class CatalogUpdate {
    private final RunContext context;
    private final Replication replication;
    private final RunSelection selection;

    private final CatalogWriter writer;
    private final LookupTables lookups;
    private final Set<ListKey> described = ConcurrentHashMap.newKeySet();
    private final Set<ListName> describedNames = ConcurrentHashMap.newKeySet();
    private final Map<String, Catalog.Site> sites = new HashMap<>();

    /** Makes the catalog's tables if they are missing. */
    CatalogUpdate(RunContext context, RunSelection selection) {
        this.context = context;
        this.replication = selection.replication();
        this.selection = selection;

        this.writer = CatalogWriter.open(context.copy(), selection.options().fullRefresh());
        this.lookups = new LookupTables(selection.lists(), selection.stored());
        for (EntrySites entry : selection.entries()) {
            Map<String, List<String>> held = new HashMap<>();
            entry.sites()
                    .forEach(site -> held.put(
                            site.site().url(),
                            site.held().stream().map(Holding.Named::name).toList()));
            for (KnownSite site : entry.known()) {
                // A site that one entry has dropped may be another's.
                sites.merge(
                        site.id(),
                        new Catalog.Site(
                                SiteRows.key(replication.name(), site.id()),
                                site,
                                entry.rule().zone(),
                                held.getOrDefault(site.url(), List.of())),
                        (one, other) -> one.site().state() == KnownSite.State.REMOVED ? other : one);
            }
        }
    }

    ListRunTracker start(ListSelection.Ready list) {
        return new ListRunTracker(
                writer, lookups, context.sources().of(list.selected().key()));
    }

    /** The list had no turn in this poll, so its entry stays as it is. */
    void skip(ListSelection.Ready list) {
        described.add(list.selected().key());
    }

    void end(ListSelection.Ready list, ListRunTracker entry, @Nullable SyncException failure) {
        if (!isUndecided(failure) && entry.store(failure != null)) {
            described.add(list.selected().key());
            describedNames.add(list.name());
        }
    }

    /** A warning that every run repeats, if a user's table has one of the catalog's names. */
    public Optional<String> namesTaken() {
        return writer.namesTaken();
    }

    /**
     * After excluded values have been erased from every list. Returns a warning if the catalog may be out of date.
     *
     * @param whole whether the run was about all the lists of its shard
     */
    public Optional<String> finish(List<RunReport.ListRun> runs, boolean whole) {
        if (Thread.currentThread().isInterrupted()) {
            return Optional.empty();
        }
        Failures failures = new Failures(runs);
        writer.attempt(() -> Retries.run(context.tuning().time(), () -> storeUnread(failures, whole)));
        storeSites(failures, whole);
        Optional<String> warning = writer.finish();
        if (whole) {
            keepUncopied(runs);
        }
        return warning;
    }

    private void storeUnread(Failures failures, boolean whole) {
        if (!writer.keepsLists() || selection.stored().stream().noneMatch(this::isUnread)) {
            return;
        }
        List<ListState> states =
                context.exclusions().mayErase() ? context.store().lists(replication.name()) : selection.stored();
        Predicate<ListState> dropped = selection.dropped();
        UnreadEntry entry = new UnreadEntry(writer);
        for (ListState list : states.stream().filter(this::isUnread).toList()) {
            Optional<RunReport.ListRun> failed = failures.of(list);
            Optional<CatalogList.State> state;
            if (whole && list.settings().mayBeFrom(replication) && dropped.test(list)) {
                state = Optional.of(CatalogList.State.REMOVED);
            } else if (failed.isPresent()) {
                state = failed.filter(run -> !isUndecided(run.failure())).map(run -> CatalogList.State.FAILING);
            } else {
                state = whole && list.settings().mayBeFrom(replication)
                        ? Optional.of(stateOfUnselected(list, failures))
                        : Optional.empty();
            }
            state.ifPresent(known -> context.sources()
                    .find(context.copy().key(list))
                    .ifPresent(sourceId -> entry.store(sourceId, list, known)));
        }
    }

    private CatalogList.State stateOfUnselected(ListState list, Failures failures) {
        Catalog.Site site = sites.get(list.identity().siteId());
        if (site == null) {
            return failures.ofSomeSite ? CatalogList.State.FAILING : CatalogList.State.REMOVED;
        }
        return switch (site.site().state()) {
            case DELETED, ARCHIVED, RETIRED -> CatalogList.State.INACTIVE;
            case ACTIVE, REFUSED, REMOVED -> CatalogList.State.REMOVED;
        };
    }

    /** Each site is one shard's to write, although several may copy its lists. */
    private void storeSites(Failures failures, boolean whole) {
        sites.values().stream().filter(entry -> isInShard(entry.site())).forEach(writer::put);
        if (!whole || failures.ofSomeSite) {
            return;
        }
        Set<String> inDoubt = selection.stored().stream()
                .filter(list -> !list.settings().mayBeFrom(replication)
                        || failures.of(list).isPresent())
                .map(list -> list.identity().siteId())
                .collect(Collectors.toSet());
        writer.markSites(
                site -> isInShard(site) && !sites.containsKey(site.id()) && !inDoubt.contains(site.id()),
                KnownSite.State.REMOVED);
    }

    private void keepUncopied(List<RunReport.ListRun> runs) {
        Set<ListName> copied = new HashSet<>(describedNames);
        selection.stored().forEach(list -> copied.add(list.listName()));
        List<UncopiedList> failures = runs.stream()
                .filter(run -> !copied.contains(run.list()) && !isUndecided(run.failure()))
                .flatMap(run -> Stream.ofNullable(run.failure())
                        .map(failure -> new UncopiedList(run.list(), failure.problem() + " " + failure.remedy())))
                .toList();
        try {
            new UncopiedLists(context.destination(), replication.name())
                    .keep(selection.options().shard(), failures);
        } catch (SyncException unrecorded) {
            // The run has reported these failures itself, and the next one records them.
        }
    }

    private boolean isUnread(ListState list) {
        return !described.contains(context.copy().key(list))
                && ShardAssignment.takes(selection.options().shard(), list);
    }

    private boolean isInShard(KnownSite site) {
        return ShardAssignment.takesSite(selection.options().shard(), site.id());
    }

    /** A list that another run is writing, or that was stopped, is no worse for it. */
    private static boolean isUndecided(@Nullable SyncException failure) {
        return failure != null && (failure.code() == ErrorCode.LOCKED || failure.code() == ErrorCode.CANCELLED);
    }

    /** A run's failures, by the stored lists that they are about. */
    private static final class Failures {
        /** Whether a site failed of which it is not known which lists it has. */
        final boolean ofSomeSite;

        private final Map<String, List<RunReport.ListRun>> bySite;
        private final Map<String, RunReport.ListRun> byOwnTable = new HashMap<>();

        Failures(List<RunReport.ListRun> runs) {
            List<RunReport.ListRun> failed =
                    runs.stream().filter(run -> run.failure() != null).toList();
            ofSomeSite = failed.stream().anyMatch(run -> run.list().title().isEmpty());
            bySite = failed.stream()
                    .collect(Collectors.groupingBy(run -> run.list().siteUrl()));
            failed.stream()
                    .filter(run -> !run.list().combined())
                    .forEach(run -> Stream.ofNullable(run.list().table()).forEach(table -> byOwnTable.put(table, run)));
        }

        Optional<RunReport.ListRun> of(ListState list) {
            String table = list.mapping().table();
            return Optional.ofNullable(byOwnTable.get(table))
                    .or(() -> bySite.getOrDefault(list.identity().siteUrl(), List.of()).stream()
                            .filter(run -> run.list().table() == null
                                    ? list.answersTo(run.list().title())
                                    : Objects.equals(run.list().table(), table))
                            .findFirst());
        }
    }
}
