package io.spsync.engine.sync;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.plan.Claims;
import io.spsync.engine.plan.ConfigGuard;
import io.spsync.engine.plan.Debts;
import io.spsync.engine.plan.Target;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import java.util.List;
import java.util.stream.Stream;

/** Brings a list's state and tables to its plan: first the mapping and its debts, then the tables. */
final class Reshaper {
    private Reshaper() {}

    static void apply(Job job) {
        ListState state = job.state();
        Target target = job.target();
        Mapping mapping = job.plan().mapping();
        ConfigGuard guard = job.place().guard();
        guard.check(job.destination(), target, state, job.plan(), job.survey());
        job.place().exclusions().save(target, state.mapping);
        String identity = job.place().source().identity();
        Debts debts = Debts.of(
                target, identity, state, job.plan(), job.survey(), job.place().issuesGeneration());
        job.survey().checkFits(job.destination());
        List<StateChange> claims = Claims.newOnes(job.destination(), target, state, mapping, job.survey());
        boolean changed = debts.reread()
                || debts.purge()
                || !mapping.equals(state.mapping)
                || job.survey().lacksVersionGroups()
                || state.history.kept != target.history();
        // The issues of a table that is forked are found again under the new one's name.
        List<Write> outdated = state.hasIssues && !mapping.table().equals(state.mapping.table())
                ? List.of(Write.delete(
                        OwnTables.ISSUES,
                        Stream.concat(Stream.of(state.mapping.table()), Stream.ofNullable(state.mapping.history()))
                                .map(table -> Row.of(table))
                                .toList()))
                : List.of();
        debts.repairs().forEach(job.tally()::warn);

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
        state.history.kept = target.history();
        state.history.recipe = job.plan().layout().versioning().recipe();
        state.mapping = mapping;
        state.issuesGeneration = state.issuesGeneration == 0 ? 0 : job.place().issuesGeneration();
        state.filledTables = state.filledTables.stream()
                .filter(table -> !job.survey().isEmpty(table))
                .toList();
        state.owesPurge = target.hardDeletes() && (state.owesPurge || debts.purge());
        if (target.permissions()
                && (!debts.repairs().isEmpty()
                        || !debts.reasons().isEmpty()
                        || job.survey().lacksVersionGroups())) {
            state.permissions.oweAll(job.place().now());
        }
        if (debts.reread()) {
            state.oweReread();
            if (job.survey().isEmpty(mapping.table())) {
                state.forgetPosition();
            }
        }
        if (changed) {
            state.owesEvolve = true;
            state.owePresentation();
            job.ledger().commit(outdated, claims);
            job.plan().forks().forEach(job.tally()::forked);
        } else if (otherConfig) {
            job.ledger().save();
        }
        if (!job.plan().changes().isEmpty() || !job.survey().missing().isEmpty()) {
            job.tally().reshaped();
        }
        if (state.owesEvolve) {
            job.plan().layout().tables().forEach(job.destination()::evolve);
            job.plan()
                    .layout()
                    .tables()
                    .forEach(table ->
                            job.destination().namingWarning(table.name()).ifPresent(job.tally()::warn));
            state.owesEvolve = false;
        }
    }
}
