package io.spsync.engine.sync;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.schema.Claims;
import io.spsync.engine.schema.ConfigGuard;
import io.spsync.engine.schema.PendingWork;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import java.util.List;
import java.util.stream.Stream;

/** Brings a list's state and tables to its plan: first the mapping and its debts, then the tables. */
final class SchemaMigrator {
    private SchemaMigrator() {}

    static void apply(ListAttempt attempt) {
        ListState state = attempt.state();
        SelectedList target = attempt.target();
        Mapping mapping = attempt.plan().mapping();
        ConfigGuard guard = attempt.context().guard();
        attempt.planned().checkConfig();
        attempt.context().exclusions().save(target, state.mapping);
        String identity = attempt.context().source().identity();
        PendingWork pending = PendingWork.of(
                target,
                identity,
                state,
                attempt.plan(),
                attempt.storedSchema(),
                attempt.context().issuesGeneration());
        attempt.storedSchema().checkFits(attempt.destination());
        List<StateChange> claims =
                Claims.newOnes(attempt.destination(), target, state, mapping, attempt.storedSchema());
        boolean changed = pending.reread() || pending.purge() || !mapping.equals(state.mapping);
        // The issues of a table that is forked are found again under the new one's name.
        List<Write> outdated = state.hasIssues && !mapping.table().equals(state.mapping.table())
                ? List.of(Write.delete(
                        OwnTables.ISSUES,
                        Stream.concat(Stream.of(state.mapping.table()), Stream.ofNullable(state.mapping.history()))
                                .map(table -> Row.of(table))
                                .toList()))
                : List.of();
        pending.repairs().forEach(attempt.stats()::warn);
        for (ItemFeature feature : attempt.context().features()) {
            changed |= feature.migrate(attempt, pending);
        }

        if (state.listId.isEmpty() || target.settings().table() != null) {
            state.tableStem = target.tableStem();
        }
        if (state.listId.isEmpty()) {
            state.siteId = target.origin().siteId();
            state.siteUrl = target.list().site().url();
            state.listId = target.list().id().toString();
            state.name = target.list().name();
        }
        state.origin = target.origin();
        boolean otherConfig = guard.sign(state);
        state.title = target.list().title();
        state.selector = target.selector();
        state.zone = target.zoneId();
        state.identity = identity;
        state.hardDeletes = target.hardDeletes();
        state.mapping = mapping;
        state.issuesGeneration =
                state.issuesGeneration == 0 ? 0 : attempt.context().issuesGeneration();
        state.filledTables = state.filledTables.stream()
                .filter(table -> !attempt.storedSchema().isEmpty(table))
                .toList();
        state.owesPurge = target.hardDeletes() && (state.owesPurge || pending.purge());
        if (pending.reread()) {
            state.oweReread();
            if (attempt.storedSchema().isEmpty(mapping.table())) {
                state.forgetPosition();
            }
        }
        if (changed) {
            state.owesEvolve = true;
            state.owePresentation();
            attempt.committer().commit(outdated, claims);
            attempt.plan().forks().forEach(attempt.stats()::forked);
        } else if (otherConfig) {
            attempt.committer().save();
        }
        if (!attempt.plan().changes().isEmpty()
                || !attempt.storedSchema().missing().isEmpty()) {
            attempt.stats().reshaped();
        }
        if (state.owesEvolve) {
            attempt.plan().layout().tables().forEach(attempt.destination()::evolve);
            attempt.plan()
                    .layout()
                    .tables()
                    .forEach(table ->
                            attempt.destination().namingWarning(table.name()).ifPresent(attempt.stats()::warn));
            state.owesEvolve = false;
        }
    }
}
