package io.spsync.engine.features.permissions;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Table;
import io.spsync.engine.VerifyReport.Kind;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.reporting.Forecast;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.TableDraft;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.PermissionState;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.PendingWork;
import io.spsync.engine.sync.PlannedList;
import io.spsync.engine.sync.SchemaTracker;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Keeps a table of who may read each item and, where the store can filter by them, {@code permitted_groups}. */
public final class Permissions implements ItemFeature {
    private static final Map<String, String> COMMENTS = Map.of(
            StandardColumns.ITEM_ID,
            "The item's id. An item without rows here is nobody's.",
            StandardColumns.ORDINAL,
            "The row's place among the item's rows, from 0.",
            "principal",
            "The identifier of a person or group who may read the item. Null for nobody.",
            "principal_name",
            "The name that SharePoint shows.",
            "access_level",
            "read, write or owner; none or unreadable where there is no principal.",
            PermissionColumns.READ_AT,
            "When SharePoint was asked, in UTC.");

    @Override
    public void plan(TableDraft draft) {
        SelectedList selected = draft.selected();
        String table = draft.names().permissions();
        if (!selected.permissions()) {
            if (table != null) {
                draft.changes().add("Erase " + table + ", as permissions is now off.");
            }
            return;
        }
        if (selected.settings().readersSee() == null) {
            draft.warnings()
                    .add(
                            "Each item counts as its author's and the owners' alone, since Graph does not say whether the list shows readers only their own items."
                                    + " Look under its advanced settings, and set readers_see to all or own.");
        }
        if (table == null) {
            table = draft.reservedName(PermissionColumns.KEY);
            draft.keepNames(draft.names().withPermissions(table));
            draft.changes()
                    .add("Read who may see each item into " + table + ", at " + selected.permissionUnits()
                            + " units an item.");
        }
        draft.declareWithoutGroups(PermissionColumns.KEY, PermissionColumns.table(table));
    }

    @Override
    public void pending(PlannedList list, List<String> reasons, List<String> lost) {
        // The column joins tables that exist, and what fills it is owed apart from any repair.
        lost.removeAll(versionGroups(list.plan()));
    }

    @Override
    public void describe(Descriptions descriptions) {
        Table table = descriptions.layout().featureTables().get(PermissionColumns.KEY);
        if (table != null) {
            descriptions.add(table, "Who may read each item.", new TreeMap<>(COMMENTS));
        }
    }

    @Override
    public void dryRun(PlannedList list, Forecast forecast) {
        SelectedList selected = list.selected();
        if (!selected.permissions()) {
            return;
        }
        if (list.state().mapping().features().permissions() != null
                && !list.state().permissions().follows(selected.readersSeeAll(), namesAuthors(list.plan()))) {
            forecast.changes().add("Work out again who may see each item, as the rules for that have changed.");
        }
        forecast.dailyUnitsAnItem()
                .addAndGet(Duration.ofDays(1).dividedBy(PermissionState.REFRESH_AFTER) * selected.permissionUnits());
    }

    @Override
    public List<String> erasures(PlannedList list) {
        String table = list.state().mapping().features().permissions();
        return table == null || list.selected().permissions() ? List.of() : List.of(table);
    }

    @Override
    public void verifySchema(PlannedList list, Findings findings) {
        erasures(list).forEach(table -> findings.add(Kind.SCHEMA, table + " is turned off, but not yet erased"));
    }

    @Override
    public void verify(PlannedList list, Findings findings) {
        if (!list.selected().permissions()) {
            return;
        }
        StoredPermissions stored =
                new StoredPermissions(list.destination(), list.plan().mapping());
        RoaringBitmap live = list.items().liveIds();
        RoaringBitmap.andNot(stored.withGroups(), live).stream()
                .forEach(id -> findings.add(Kind.DIFFERENT, id, () -> "it is deleted, but has permitted_groups"));
        Batcher.forEach(
                RoaringBitmap.andNot(live, findings.ids()),
                list.context().commits().maxItems(),
                ids -> stored.check(
                        new ReaderResolver(list), ids, (id, detail) -> findings.add(Kind.DIFFERENT, id, () -> detail)));
    }

    @Override
    public boolean migrate(ListAttempt attempt, PendingWork pending) {
        boolean lacksGroups = !Collections.disjoint(attempt.storedSchema().missing(), versionGroups(attempt.plan()));
        if (attempt.selected().permissions()
                && (lacksGroups
                        || !pending.repairs().isEmpty()
                        || !pending.reasons().isEmpty())) {
            attempt.state().permissions().oweAll(attempt.now());
        }
        return lacksGroups;
    }

    @Override
    public void erase(ListAttempt attempt) {
        eraseUnwanted(attempt);
        adoptRules(attempt);
    }

    @Override
    public void fullRefresh(ListAttempt attempt) {
        attempt.state().permissions().oweAll(attempt.now());
    }

    @Override
    public Optional<Session> start(ListAttempt attempt) {
        return attempt.selected().permissions() ? Optional.of(new PermissionSession(attempt)) : Optional.empty();
    }

    private static List<String> versionGroups(Plan plan) {
        return plan.mapping().features().versionColumns(PermissionColumns.GROUPS.name());
    }

    private static boolean namesAuthors(Plan plan) {
        return !plan.layout().omits(StandardColumns.AUTHOR_ID) && !plan.layout().masks(StandardColumns.AUTHOR_ID);
    }

    /** Erases the permissions of a list whose config no longer asks for them, and has it planned anew. */
    private static void eraseUnwanted(ListAttempt attempt) {
        Mapping mapping = attempt.state().mapping();
        String table = mapping.features().permissions();
        if (table == null || attempt.selected().permissions()) {
            return;
        }
        // Should this be cut short and the setting come back, what is half erased is read again.
        attempt.state().permissions().oweAll(attempt.now());
        attempt.committer().save();
        StoredPermissions stored = new StoredPermissions(attempt.destination(), mapping);
        RoaringBitmap withGroups = stored.withGroups();
        Batcher.forEach(
                withGroups, attempt.batchSize(), ids -> attempt.committer().commit(stored.revoke(ids)));
        attempt.items().clear(table);
        // Finishing also publishes what a stopped run left, so it is done only to show revoked groups at once.
        if (!withGroups.isEmpty()) {
            attempt.items().finish(attempt.layout().tables());
        }
        attempt.state().adopt(mapping.with(mapping.features().withPermissions(null)));
        attempt.state().forgetPermissions();
        attempt.committer().save();
        // A table that other lists share is still there, and keeps its name.
        if (!attempt.selected().combined()) {
            List<Stored<Claim>> claims = attempt.context().store().all(Claim.key(table), StateFormat.CLAIM);
            attempt.committer()
                    .saveAfter(List.of(), claims.stream().map(Stored::removal).toList());
        }
        throw new SchemaTracker.Changed();
    }

    /** Has the permissions read again when the rules for them have changed, and at once withdraws any that may be too wide. */
    private static void adoptRules(ListAttempt attempt) {
        PermissionState state = attempt.state().permissions();
        boolean seeAll = attempt.selected().readersSeeAll();
        boolean authors = namesAuthors(attempt.plan());
        if (!attempt.selected().permissions() || state.follows(seeAll, authors)) {
            return;
        }
        if (state.hasGrants() && state.exceeds(seeAll, authors)) {
            // Stored first, so that any later run finishes the withdrawal, even one that cannot reach SharePoint.
            state.dropRules();
            attempt.committer().save();
            StoredPermissions stored =
                    new StoredPermissions(attempt.destination(), attempt.plan().mapping());
            if (stored.lapse(attempt.state(), attempt.now(), attempt.committer()::commit) > 0) {
                stored.publish();
            }
        }
        state.follow(seeAll, authors);
        state.oweAll(attempt.now());
        attempt.committer().save();
    }
}
