package io.spsync.engine.run;

import io.spsync.engine.DriftReport;
import io.spsync.engine.Listener;
import io.spsync.engine.drift.ListShape;
import io.spsync.engine.drift.TableDrift;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the columns of every list of a combined table as a run would, and compares the sites of each entry. */
public final class DriftFinder {
    private final RunContext context;
    private final RunSelection selection;
    private final Listener listener;
    private final Map<ListKey, Read> read = new ConcurrentHashMap<>();

    /** Equal shapes are kept once, so that thousands of lists take little memory. */
    private final Map<ListShape, ListShape> shapes = new ConcurrentHashMap<>();

    private record Read(String table, ListShape shape) {}

    public DriftFinder(RunContext context, RunSelection selection, Listener listener) {
        this.context = context;
        this.selection = selection;
        this.listener = listener;
    }

    public DriftReport find() {
        List<ListSelection> lists = selection.lists().stream()
                .filter(list -> !(list instanceof ListSelection.Ready ready)
                        || ready.selected().combined())
                .toList();
        listener.planned(lists.stream().map(ListSelection::name).toList());
        List<DriftReport.Failure> failures = Workers.failures(
                context.tuning().parallelLists(),
                lists,
                list -> read(list.ready()),
                (list, failure) -> new DriftReport.Failure(list.name(), failure));
        Set<String> doubtful =
                failures.stream().map(failure -> failure.list().siteUrl()).collect(Collectors.toSet());
        return new DriftReport(
                selection.entries().stream()
                        .filter(entry -> entry.rule().group() != null)
                        .map(entry -> compare(entry, doubtful))
                        .toList(),
                failures,
                selection.warnings());
    }

    private void read(ListSelection.Ready list) {
        SelectedList selected = list.selected();
        Mapping before = list.first();
        ListShape shape = ListShape.of(selected.list().title(), context.planNow(selected, before));
        read.put(selected.key(), new Read(before.table(), shapes.computeIfAbsent(shape, first -> first)));
        listener.finished(list.name(), null);
    }

    /** @param doubtful the sites where something could not be read, so that no list counts as missing there */
    private DriftReport.Entry compare(EntrySites entry, Set<String> doubtful) {
        Map<String, Map<String, ListShape>> tables = new TreeMap<>();
        for (SiteLists site : entry.sites()) {
            site.selectedLists().stream()
                    .flatMap(list -> Stream.ofNullable(read.get(list.key())))
                    .forEach(list -> tables.computeIfAbsent(list.table(), table -> new HashMap<>())
                            .put(site.site().url(), list.shape()));
        }
        List<DriftReport.Difference> differences = new ArrayList<>();
        tables.forEach((table, lists) -> {
            TableDrift drift = new TableDrift(table, lists);
            differences.addAll(drift.differences(entry.sites().stream()
                    // A site that has the list, and where the config leaves it out, does not lack it.
                    .filter(site -> site.visible().stream()
                            .noneMatch(list -> site.excludes(list.id()) && SiteLists.answersTo(list, drift.title())))
                    .map(site -> site.site().url())
                    .filter(url -> !lists.containsKey(url) && !doubtful.contains(url))
                    .toList()));
        });
        return new DriftReport.Entry(
                ConfiguredSite.groupPrefix(entry.rule()), entry.sites().size(), differences);
    }
}
