package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication.ListRule;
import io.spsync.engine.events.ColumnEvents;
import io.spsync.engine.mask.KeyGuard;
import io.spsync.engine.repair.Eraser;
import io.spsync.engine.repair.MaskApplier;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StoredExclusions;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SiteOrigin;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListCommitter;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.sync.SchemaTracker;
import io.spsync.engine.sync.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Applies exclusions and masks to the lists that a run does not read: those that were taken out of the config, and those that
 * SharePoint no longer shows. It needs only the copy.
 */
record UnreadLists(RunContext context, RunSelection selection) {
    /**
     * Returns a warning for each list that lost values, or should have.
     *
     * @param erased hears of each list whose erased values may remain in the destination's files
     */
    List<String> eraseExcluded(Consumer<ListKey> erased) {
        Predicate<ListState> unread = selection.unread();
        if (!context.exclusions().mayErase()
                || selection.stored().stream().noneMatch(unread)
                || Thread.currentThread().isInterrupted()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        try {
            List<ListState> states = context.copy().lists();
            StoredExclusions rules = new StoredExclusions(context.exclusions(), states);
            for (ListState state : states.stream().filter(unread).toList()) {
                Mapping allowed = rules.apply(remembered(state), state.mapping());
                if (allowed.isErasing()) {
                    Retries.run(context.tuning().time(), () -> erase(remembered(state), rules));
                    warnings.add((allowed.withheld().masks().pending()
                                    ? "Values were masked in "
                                    : "Excluded values were erased from ")
                            + state.mapping().table() + ", whose list this run does not read.");
                    erased.accept(context.copy().key(state));
                } else if (state.mayHaveRemnants()) {
                    erased.accept(context.copy().key(state));
                }
            }
        } catch (SyncException failure) {
            warnings.add(
                    "Excluded values may remain in the tables of lists that this run does not read, and the next run tries again. "
                            + failure.problem());
        }
        return warnings;
    }

    private void erase(SelectedList list, StoredExclusions rules) {
        Destination.Lock lock = list.key().lock(context.destination(), list.subject());
        try (lock) {
            ListCommitter committer = new ListCommitter(context, list.key());
            if (committer.state().isNew()) {
                return;
            }
            Mapping mapping = rules.apply(list, committer.state().mapping());
            new ColumnEvents(context.events(), committer.state().mapping(), mapping)
                    .all()
                    .forEach(event -> committer
                            .state()
                            .events()
                            .add(event.of(committer.state().listName())));
            new KeyGuard(context.masker()).adoptUnread(committer.state(), mapping);
            committer.state().adopt(mapping);
            committer.save();
            Plan bare = context.plan(list, Mapping.empty(mapping.table(), mapping.view()), List.of());
            Plan plan = new Plan(
                    mapping, List.of(), bare.layout(), List.of(), List.of(), List.of(), List.of(), false, false);
            ListAttempt attempt = new ListAttempt(
                    context,
                    list,
                    plan,
                    new SchemaTracker(context, list, false),
                    new StoredSchema(context.destination(), plan),
                    committer,
                    new ListStats(list.named(mapping.table()), Listener.NONE),
                    Turn.endless(context.tuning().time()));
            if (attempt.storedSchema().exists(mapping.table())) {
                // The list asks for no embeddings now, so starting that feature erases the vectors of the old texts.
                context.features().forEach(feature -> feature.start(attempt));
            }
            MaskApplier.applyPending(attempt);
            Eraser.eraseExcluded(attempt);
            committer.flushEvents();
            attempt.items()
                    .finish(attempt.storedSchema().allTables().stream()
                            .filter(table -> attempt.storedSchema().exists(table.name()))
                            .toList());
        }
    }

    /** The list as its state remembers it, under the config's exclusions if it is known to be this config's. */
    private SelectedList remembered(ListState state) {
        ListIdentity identity = state.identity();
        String[] id = identity.siteId().split(",");
        Site site = new Site(identity.siteId(), UUID.fromString(id[1]), id[0], "", "", null, null);

        return new SelectedList(
                selection.replication().name(),
                new SourceList(
                        site,
                        UUID.fromString(identity.listId()),
                        identity.name(),
                        identity.title(),
                        "",
                        "",
                        "",
                        false,
                        true),
                SiteOrigin.of(state),
                "",
                identity.tableStem(),
                null,
                columnSettings(state),
                ListSettings.NONE,
                false,
                false,
                null,
                Map.of());
    }

    /** Only what chooses columns. The settings of a combined table hold for all its rows, whichever site they are from. */
    private ListSettings columnSettings(ListState state) {
        boolean ours = state.settings().isFrom(selection.replication());
        ListSettings defaults = ours ? selection.replication().defaults() : ListSettings.NONE;
        Optional<ListSettings> ofTable = ours && SiteOrigin.of(state).inGroup() ? ofTable(state) : Optional.empty();
        ListSettings settings = ofTable.orElse(defaults);
        return ListSettings.builder()
                .includeColumns(ofTable.map(ListSettings::includeColumns).orElse(List.of()))
                .excludeColumns(settings.excludeColumns())
                .addColumns(settings.addColumns())
                .maskColumns(settings.maskColumns())
                .managedMetadata(ofTable.map(ListSettings::managedMetadata).orElse(null))
                .build();
    }

    /** Empty if the config no longer has the table. This run may read none of its lists. */
    private Optional<ListSettings> ofTable(ListState state) {
        return selection
                .selected()
                .filter(list -> state.mapping().isIn(list.owner()))
                .map(SelectedList::settings)
                .findFirst()
                .or(() -> selection.replication().sites().stream()
                        .filter(rule -> rule.group() != null
                                && ConfiguredSite.groupPrefix(rule)
                                        .equals(SiteOrigin.of(state).group()))
                        .flatMap(rule -> rule.lists().isEmpty()
                                ? Stream.of(ListSettings.NONE)
                                : rule.lists().stream()
                                        .filter(list -> state.answersTo(list.name()))
                                        .map(ListRule::settings))
                        .map(own -> own.over(selection.replication().defaults()))
                        .findFirst());
    }
}
