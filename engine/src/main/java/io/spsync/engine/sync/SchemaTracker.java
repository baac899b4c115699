package io.spsync.engine.sync;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Keeps a run's copy of a list's columns current, across the attempts that a change of them causes. */
public final class SchemaTracker {
    private static final Duration RECHECK_TYPES = Duration.ofDays(1);

    /** The plan is out of date. Nothing of the batch in hand was stored. */
    public static final class Changed extends RuntimeException {
        public Changed() {
            super(null, null, false, false);
        }
    }

    private final RunContext context;
    private final SelectedList selected;
    private final Map<UUID, ColumnType> learned = new HashMap<>();
    private final Set<String> surprisesChecked = new HashSet<>();
    private boolean recheck;
    private boolean asked;
    private boolean listed;
    private String digest = "";

    public SchemaTracker(RunContext context, SelectedList selected, boolean recheck) {
        this.context = context;
        this.selected = selected;
        this.recheck = recheck;
    }

    public Plan plan(ListState state, Mapping before) {
        Plan plan = choose(state, before);
        if (asked) {
            state.noteColumns(digest);
        }
        return plan;
    }

    private Plan choose(ListState state, Mapping before) {
        long now = context.now().toEpochMilli();
        if (recheck || now - state.times().last(Check.TYPES) >= RECHECK_TYPES.toMillis()) {
            recheck = false;
            state.times().mark(Check.TYPES, now);
            return read(before, true);
        }
        boolean idle = !state.unfinished();
        return (idle ? cached(before) : Optional.<Plan>empty()).orElseGet(() -> read(before, false));
    }

    /** Whether the plan uses columns that an earlier poll cached. */
    public boolean isCached() {
        return !asked && !listed;
    }

    /**
     * Whether values that were just read need {@link #confirm} before they are stored: the plan is from a cache or a listing, or a
     * formula may since have been edited to use an excluded column.
     */
    boolean isUnconfirmed(Plan plan) {
        return !asked || plan.formulasMayLeak();
    }

    /** Reads the columns unless this run has. Throws if the list cannot be read. */
    public void askIfUnasked(Plan plan) {
        confirm(plan, Set.of(), !asked);
    }

    public void learn(Map<UUID, ColumnType> types) {
        if (!types.isEmpty()) {
            learned.putAll(types);
            throw new Changed();
        }
    }

    /**
     * Reads the columns again when a batch gives cause.
     *
     * @param doubted whether it takes values away, as it would if their column had just been removed, or brings any under a cached plan
     */
    public void confirm(Plan plan, Set<String> surprises, boolean doubted) {
        boolean surprised = surprisesChecked.addAll(surprises);
        if (doubted && plan.formulasMayLeak()) {
            context.exclusions().forgetTargets(selected, plan.layout().sources());
        }
        if (!surprised && !doubted) {
            return;
        }
        Mapping now = read(plan.mapping(), surprised).mapping();
        if (!now.columns().equals(plan.mapping().columns())
                || !now.withheld().masks().equals(plan.mapping().withheld().masks())) {
            recheck = surprised;
            throw new Changed();
        }
    }

    /** Old columns may only agree with the stored mapping: another run may have seen newer ones, and forked. */
    private Optional<Plan> cached(Mapping before) {
        listed |= context.cache().takeListed(selected.list()).isPresent();
        return context.cache()
                .lastColumns(selected.list())
                .filter(columns -> !asked && learned.isEmpty())
                .map(columns -> context.plan(selected, before, columns))
                .filter(plan -> plan.mapping().equals(before));
    }

    private Plan read(Mapping before, boolean recheckTypes) {
        Map<UUID, ColumnType> inferred = new HashMap<>(before.inferredById());
        inferred.putAll(learned);
        List<SourceColumn> columns = context.cache().columnsNow(selected.list(), inferred, recheckTypes);
        asked = true;
        digest = SourceCache.digest(columns);
        return context.plan(
                selected, before, columns.stream().map(this::widened).toList());
    }

    private SourceColumn widened(SourceColumn column) {
        ColumnType wide = new ColumnType(ColumnKind.TEXT, column.type().multiple());
        return column.type().kind() == ColumnKind.SHORT_TEXT && wide.equals(learned.get(column.id()))
                ? column.withType(wide)
                : column;
    }
}
