package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Retry;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.View;
import io.spsync.engine.reporting.CombinedView;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.select.GroupWarnings;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.sync.RunContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps the views of combined tables current. Each depends on all its lists, so it is written once, after them. What it
 * should be follows from the state alone, so the next run makes up for one that was stopped.
 */
public record CombinedViews(RunContext context, RunSelection selection) {
    private static final Duration LOCK_PAUSE = Duration.ofMillis(200);
    private static final int LOCK_ATTEMPTS = 300;

    /** Returns warnings if it newly leaves out some lists. */
    public List<String> keep(CombinedTable table) {
        if (!selection.replication().reportingViews()
                && table.schema().presentation().viewColumns().isEmpty()) {
            return List.of();
        }
        List<ListState> members = members(table, selection.stored());
        Predicate<ListState> replaced = new ReplacedLists(selection, table.key(), members);
        List<ListState> newlyHidden = hide(table, members, selection.dropped().or(replaced));
        // Unless a mapping has changed, the states that the run began with will do.
        boolean current = !table.isRemapped()
                && !selection.options().fullRefresh()
                && wanted(table, selection.stored())
                        .filter(view -> !isCurrent(table, view))
                        .isEmpty();
        if (!current) {
            Destination.Lock lock = lock(table);
            try (lock) {
                table.refresh();
                wanted(table, context.copy().lists())
                        .filter(view -> selection.options().fullRefresh() || !isCurrent(table, view))
                        .ifPresent(view -> put(table, view));
            }
        }
        return Stream.concat(
                        warning(
                                table,
                                newlyHidden.stream().filter(replaced.negate()),
                                "the config no longer asks for them"),
                        warning(
                                table,
                                newlyHidden.stream().filter(replaced),
                                "they are those of a deleted site whose address a new one has taken"))
                .toList();
    }

    private static Stream<String> warning(CombinedTable table, Stream<ListState> hidden, String reason) {
        List<String> sites = hidden.map(list -> list.identity().siteUrl()).toList();
        return sites.isEmpty()
                ? Stream.empty()
                : Stream.of(table.schema().names().view() + " no longer shows the rows of " + GroupWarnings.some(sites)
                        + ", as " + reason + ". They stay in the table.");
    }

    /** Hides the lists whose old rows would pass for current ones. Each shard hides only its own. */
    private List<ListState> hide(CombinedTable table, List<ListState> members, Predicate<ListState> outdated) {
        List<Long> shown = selection
                .selected()
                .map(list -> (long) context.sources().of(list.key()))
                .toList();
        Set<Long> before = Set.copyOf(table.schema().hidden());
        List<ListState> hidden = members.stream()
                .filter(list -> selection.maintains(list)
                        && list.settings().isFrom(selection.replication())
                        && !before.contains((long) list.mapping().sourceId())
                        && outdated.test(list))
                .toList();
        table.update(schema -> {
            Set<Long> all = new TreeSet<>(schema.hidden());
            shown.forEach(all::remove);
            hidden.forEach(list -> all.add((long) list.mapping().sourceId()));
            return schema.withHidden(List.copyOf(all));
        });
        return hidden;
    }

    private Optional<View> wanted(CombinedTable table, List<ListState> states) {
        SharedSchema schema = table.schema();
        return context.destination()
                .describe(schema.names().table())
                .map(stored -> CombinedView.of(
                        context.destination(),
                        schema,
                        stored.columns(),
                        members(table, states).stream().map(ListState::mapping).toList(),
                        CatalogTables.ensure(context.destination()).ours().contains(CatalogTables.LISTS),
                        selection.replication().reportingViews()));
    }

    /** A view that is no longer asked for stays gone once its user has dropped or replaced it. */
    private boolean isCurrent(CombinedTable table, View view) {
        SharedSchema schema = table.schema();
        Optional<StoredTable> stored = context.destination().describe(view.name());
        if (stored.filter(found -> ReportingView.isOurs(schema.presentation(), schema.names(), found))
                .isPresent()) {
            return ReportingView.digest(view).equals(schema.presentation().viewDigest());
        }
        if (stored.isPresent() && selection.replication().reportingViews()) {
            throw ReportingView.nameTaken(view.name());
        }
        return !selection.replication().reportingViews();
    }

    private void put(CombinedTable table, View view) {
        // Stored first, so that after a stop both the old view and the new are known for ours.
        table.update(schema -> schema.withView(
                Stream.concat(schema.presentation().viewColumns().stream(), view.table().columnNames().stream())
                        .distinct()
                        .toList(),
                ""));
        context.destination().views().orElseThrow().put(view);
        table.update(schema -> schema.withView(view.table().columnNames(), ReportingView.digest(view)));
    }

    /** Another shard holds it only while it writes the view. The wait is real, whatever clock the run has. */
    private Destination.Lock lock(CombinedTable table) {
        return Retry.untilPresent(
                        LOCK_ATTEMPTS,
                        () -> context.destination().tryLock(table.key()),
                        attempts -> Timekeeper.SYSTEM.sleep(LOCK_PAUSE))
                .orElseThrow(() -> new SyncException(
                        ErrorCode.LOCKED,
                        "Another run is writing the view "
                                + table.schema().names().view() + ".",
                        "Wait for it to finish, then run again."));
    }

    private static List<ListState> members(CombinedTable table, List<ListState> states) {
        return states.stream()
                .filter(state -> state.mapping().isIn(table.key()))
                .toList();
    }
}
