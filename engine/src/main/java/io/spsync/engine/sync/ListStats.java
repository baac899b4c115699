package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Row;
import io.spsync.core.source.BuiltIns;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunReport;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Plan;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What one run has committed for one list, over all its attempts. Safe for many threads. */
public final class ListStats {
    private final ListName name;
    private final Listener listener;
    private final RoaringBitmap added = new RoaringBitmap();
    private final RoaringBitmap changed = new RoaringBitmap();
    private final RoaringBitmap deleted = new RoaringBitmap();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> builtIns = new TreeSet<>();

    private List<Held> held = List.of();
    private boolean reshaped;
    private boolean metUnchanged;
    private boolean remnants;
    private @Nullable String view;

    public ListStats(ListName name, Listener listener) {
        this.name = name;
        this.listener = listener;
    }

    /** Says each thing once. */
    public synchronized void warn(String warning) {
        if (warnings.add(warning)) {
            listener.warned(name, warning);
        }
    }

    public void advanced(int items) {
        listener.advanced(name, items);
    }

    public synchronized void planned(Plan plan) {
        held = plan.mapping()
                .withheld()
                .holding()
                .of(new ListName(name.siteUrl(), name.title(), plan.mapping().table(), name.combined()));
        for (String warning : plan.warnings()) {
            if (plan.forks().contains(warning)) {
                warn(warning);
            } else if (warnings.add(warning)) {
                listener.noted(name, warning);
            }
        }
        plan.skipped().stream()
                .filter(skipped -> skipped.builtIn() && !BuiltIns.isHidden(skipped.source()))
                .forEach(skipped -> builtIns.add(skipped.source().name()));
    }

    void forked(String fork) {
        listener.forked(name, fork);
    }

    void newlyHeld(Held column) {
        listener.held(column);
    }

    /** The columns that the last plan holds. */
    public synchronized List<Held> held() {
        return held;
    }

    synchronized void reshaped() {
        reshaped = true;
    }

    public synchronized void leftRemnants() {
        remnants = true;
    }

    /** Whether the list is finished, and values that were erased from it may still be in the store's files. */
    public synchronized boolean hasRemnants() {
        return remnants;
    }

    synchronized void shown(String reportingView) {
        view = reportingView;
    }

    public synchronized void count(RoaringBitmap nowAdded, RoaringBitmap nowChanged, RoaringBitmap nowDeleted) {
        added.or(nowAdded);
        changed.or(nowChanged);
        deleted.or(nowDeleted);
        tellCounts();
    }

    /** Counts the items of these patched rows as changed. */
    public synchronized void patched(List<Row> rows) {
        rows.forEach(row -> changed.add(ItemTable.idOf(row)));
        tellCounts();
    }

    /** By how much the live rows grew. Empty if an item was both added and deleted, as the order is not known. */
    public synchronized OptionalLong rowsGained() {
        return RoaringBitmap.intersects(added, deleted)
                ? OptionalLong.empty()
                : OptionalLong.of(added.getLongCardinality() - deleted.getLongCardinality());
    }

    /** Whether SharePoint gave any item whose row was right already. */
    public synchronized boolean metUnchangedItems() {
        return metUnchanged;
    }

    synchronized void metUnchanged() {
        metUnchanged = true;
    }

    public synchronized boolean didSomething() {
        return reshaped || !added.isEmpty() || !changed.isEmpty() || !deleted.isEmpty();
    }

    public synchronized Set<String> builtIns() {
        return Set.copyOf(builtIns);
    }

    public synchronized RunReport.ListRun report(Duration time, @Nullable SyncException failure) {
        return new RunReport.ListRun(
                name,
                added.getLongCardinality(),
                onlyChanged(),
                deleted.getLongCardinality(),
                view,
                List.copyOf(warnings),
                time,
                failure);
    }

    private void tellCounts() {
        listener.wrote(name, added.getLongCardinality(), onlyChanged(), deleted.getLongCardinality());
    }

    private long onlyChanged() {
        return changed.isEmpty()
                ? 0
                : RoaringBitmap.andNot(changed, RoaringBitmap.or(added, deleted))
                        .getLongCardinality();
    }
}
