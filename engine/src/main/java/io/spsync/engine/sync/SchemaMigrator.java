package io.spsync.engine.sync;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.Event;
import io.spsync.engine.Held;
import io.spsync.engine.events.ColumnEvents;
import io.spsync.engine.mask.KeyGuard;
import io.spsync.engine.rows.LookupIds;
import io.spsync.engine.schema.Claims;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.schema.ConfigGuard;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LookupRecipe;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.AppliedSettings;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.OwedWork.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Brings a list's state and tables to its plan: first the mapping and the work that it makes owed, then the tables. */
public final class SchemaMigrator {
    private SchemaMigrator() {}

    public static void apply(ListAttempt attempt) {
        ListState state = attempt.state();
        SelectedList selected = attempt.selected();
        Mapping mapping = attempt.plan().mapping();
        ConfigGuard guard = attempt.context().guard();
        attempt.planned().checkConfig();
        new KeyGuard(attempt.context().masker()).adopt(state, mapping);
        attempt.context().exclusions().save(selected, state.mapping());
        attempt.context().exclusions().saveHolds(selected, state.mapping(), attempt.plan());
        PendingWork pending = PendingWork.of(attempt.planned());
        attempt.storedSchema().checkFits(attempt.destination());
        Supplier<List<StateChange>> newClaims =
                () -> Claims.newOnes(attempt.destination(), selected, state, mapping, attempt.storedSchema());
        Optional<CombinedTable> shared = attempt.context().combined().of(mapping);
        shared.ifPresent(table -> table.claim(mapping, newClaims));
        List<StateChange> claims = shared.isPresent() ? List.of() : newClaims.get();
        detachRepointedLookups(attempt);
        boolean changed = pending.reread() || pending.purge() || !mapping.equals(state.mapping());
        List<Write> outdated = attempt.issues().outdatedBy(mapping);
        pending.repairs().forEach(attempt.stats()::warn);
        for (String reason : pending.reasons()) {
            attempt.decided(reason);
        }
        for (String key : mapping.features().others().keySet()) {
            // A table that is new needs a backfill. So will one that is turned off, should it be turned on again.
            boolean unfilled = !state.mapping().features().others().containsKey(key)
                    || !attempt.plan().layout().featureTables().containsKey(key);
            if (unfilled && !state.owedItems(key).isAll()) {
                state.owedItems(key).addAll();
                changed = true;
            }
        }
        for (ItemFeature feature : attempt.context().features()) {
            changed |= feature.migrate(attempt, pending);
        }

        recordEvents(attempt, pending);
        List<Held> newlyHeld = mapping.withheld()
                .holding()
                .since(state.mapping().withheld().holding())
                .of(selected.named(mapping.table()));
        newlyHeld.forEach(held -> state.events()
                .add(attempt.event(Event.Kind.COLUMN_HELD, held.problem()).withColumn(held.name())));
        state.identify(identityOf(selected, state));
        AppliedSettings settings =
                guard.settings(selected, attempt.context().source().identity());
        boolean otherConfig = !settings.sameConfig(state.settings());
        state.adopt(settings);
        state.adopt(mapping);
        attempt.issues().followRebuild();
        state.contents().emptied(attempt.storedSchema()::isEmpty);
        state.owed().owePurge(selected.hardDeletes() && (state.owed().has(Kind.PURGE) || pending.purge()));
        if (pending.reread()) {
            state.oweRereadFromStart();
            if (attempt.storedSchema().isEmpty(mapping.table())) {
                state.resetCursor();
            }
        }
        if (changed) {
            state.owed().oweEvolve();
            state.presentation().oweAll();
            shared.ifPresent(CombinedTable::noteRemapped);
            attempt.committer().saveAfter(outdated, claims);
            attempt.plan().forks().forEach(attempt.stats()::forked);
            newlyHeld.forEach(attempt.stats()::newlyHeld);
        } else if (otherConfig) {
            attempt.committer().save();
        }
        if (!attempt.plan().changes().isEmpty()
                || !attempt.storedSchema().missing().isEmpty()) {
            attempt.stats().reshaped();
        }
        if (state.owed().has(Kind.EVOLVE)) {
            attempt.evolve(attempt.plan().layout().tables());
            attempt.plan()
                    .layout()
                    .tables()
                    .forEach(table ->
                            attempt.destination().namingWarning(table.name()).ifPresent(attempt.stats()::warn));
            state.owed().done(Kind.EVOLVE);
        }
    }

    /**
     * The ids that a lookup took from one list must not join to the items of another. This comes before the new mapping
     * is saved, so a run that is stopped finds it to do again, and no id of the new list is stored by then.
     */
    private static void detachRepointedLookups(ListAttempt attempt) {
        Mapping before = attempt.state().mapping();
        // The plan's own table may be a fork that is yet to be made.
        ItemTable items = new ItemTable(attempt.destination(), before);
        LookupIds ids = new LookupIds(items, before, table -> patching(attempt, items, table));
        for (Layout.Field field : attempt.layout().fields()) {
            for (MappedColumn stored : field.source().lookup() == null ? List.<MappedColumn>of() : before.columns()) {
                if (LookupRecipe.isLookup(stored)
                        && stored.names().get(0).equals(field.issueColumn())
                        && attempt.context()
                                .exclusions()
                                .isRepointed(attempt.selected(), before, stored, field.source())) {
                    attempt.state().oweRereadFromStart();
                    ids.shift(stored, 0, FormerLists.DETACHED, item -> true);
                }
            }
        }
    }

    /** Dropped tables and columns are not made again yet, so an item may have no row to stamp. */
    private static Batcher<Row> patching(ListAttempt attempt, ItemTable items, Table table) {
        Table stamped = items.stamp(List.of(), attempt.now()).table();
        return items.describe(stamped.name())
                        .filter(stored -> stored.columns().containsAll(stamped.columnNames()))
                        .isPresent()
                ? attempt.patching(items, table)
                : new Batcher<>(
                        attempt.batchSize(), rows -> attempt.committer().commit(List.of(Write.patch(table, rows))));
    }

    /** A list's first columns are no event. */
    private static void recordEvents(ListAttempt attempt, PendingWork pending) {
        ListState state = attempt.state();
        Mapping mapping = attempt.plan().mapping();
        if (!state.isNew() && !mapping.equals(state.mapping())) {
            new ColumnEvents(attempt.context().events(), state.mapping(), mapping)
                    .all()
                    .forEach(event ->
                            state.events().add(event.of(attempt.selected().named(mapping.table()))));
        }
        if (!pending.repairs().isEmpty()) {
            state.events().addOnce(attempt.event(Event.Kind.REPAIR, String.join(" ", pending.repairs())));
        }
    }

    /** A known list keeps its ids and its name. Its addresses are left for the relocation to update. */
    private static ListIdentity identityOf(SelectedList selected, ListState state) {
        ListIdentity known = state.identity();
        boolean isNew = state.isNew();
        return new ListIdentity(
                isNew ? selected.origin().siteId() : known.siteId(),
                isNew ? selected.list().site().url() : known.siteUrl(),
                isNew ? selected.list().id().toString() : known.listId(),
                isNew ? selected.list().name() : known.name(),
                selected.list().title(),
                known.listUrl(),
                selected.selector(),
                isNew || selected.settings().table() != null ? selected.tableStem() : known.tableStem(),
                selected.origin());
    }
}
