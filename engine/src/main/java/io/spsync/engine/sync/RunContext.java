package io.spsync.engine.sync;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Evidence;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Tuning;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.people.SiteDirectory;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.Redaction;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.CombinedTables;
import io.spsync.engine.schema.ConfigGuard;
import io.spsync.engine.schema.Exclusions;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.Planner;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What the lists of one run share.
 *
 * @param issuesGeneration see {@link OwnTables#ensure}
 */
public record RunContext(
        Source source,
        CopyContext copy,
        SourceCache cache,
        Exclusions exclusions,
        ConfigGuard guard,
        Masker masker,
        SiteDirectory directory,
        UsersTable users,
        SourceIds sources,
        FormerLists formerLists,
        CombinedTables combined,
        Optional<GroupCommit> groupCommit,
        List<ItemFeature> features,

        Tuning tuning,
        long issuesGeneration) {
    public Destination destination() {
        return copy.destination();
    }

    public StateStore store() {
        return copy.store();
    }

    public EventLog events() {
        return copy.events();
    }

    public Instant now() {
        return tuning.time().now().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Commits a list's batch, perhaps together with others'. */
    public void commit(Batch batch) {
        groupCommit.ifPresentOrElse(
                group -> group.commit(batch), () -> destination().commit(batch));
    }

    public Capabilities.Commits commits() {
        return destination().capabilities().commits();
    }

    public Plan plan(SelectedList selected, Mapping before, List<SourceColumn> schema) {
        return new Planner(
                        destination(),
                        source,
                        exclusions,
                        combined,
                        draft -> features.forEach(feature -> feature.plan(draft)))
                .plan(selected, before, schema);
    }

    /** Plans a list from its columns as they are now, for a command that only reads. */
    public Plan planNow(SelectedList selected, Mapping before) {
        return plan(selected, before, source.columns(selected.list(), before.inferredById(), true));
    }

    public ListPeople people(SelectedList selected, Plan plan, Consumer<String> warnings) {
        return new ListPeople(selected, plan.layout(), store(), directory, users, masker, warnings);
    }

    public ListReader open(
            SelectedList selected, Plan plan, ListPeople people, Evidence evidence, Consumer<String> warnings) {
        ListReader reader = source.open(
                new ReadPlan(
                        selected.list(),
                        plan.schema(),
                        plan.layout().sources(),
                        selected.zone(),
                        plan.layout().omits(StandardColumns.EDITOR_ID) ? person -> true : people.resolved(),
                        evidence),
                warnings);
        return Redaction.of(reader, plan.layout(), plan.mapping().withheld().holding());
    }

    /** The descriptions of a list's tables, with those of the features. */
    public Descriptions describe(SelectedList selected, Plan plan) {
        Descriptions descriptions = new Descriptions(selected, plan);
        features.forEach(feature -> feature.describe(descriptions));
        return descriptions;
    }

    /** An item's rows once every feature has amended them. */
    public ItemRows amend(SelectedList selected, Layout layout, Item item, ItemRows mapped, StoredRows stored) {
        ItemRows rows = mapped;
        for (ItemFeature feature : features) {
            rows = feature.amend(selected, layout, item, rows, stored);
        }
        return rows;
    }

    public RowMapper mapper(SelectedList selected, Plan plan, ListPeople people) {
        return new RowMapper(
                selected.list(),
                plan.layout(),
                new RowBuilder(
                        new ItemTable(destination(), plan.mapping()),
                        people,
                        destination().capabilities().values(),
                        masker,
                        target -> formerLists.offset(selected.origin().siteId(), target)));
    }
}
