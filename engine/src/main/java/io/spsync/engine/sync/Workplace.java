package io.spsync.engine.sync;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Evidence;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Tuning;
import io.spsync.engine.embedding.Provider;
import io.spsync.engine.permissions.ReaderResolver;
import io.spsync.engine.plan.Catalog;
import io.spsync.engine.plan.ConfigGuard;
import io.spsync.engine.plan.Exclusions;
import io.spsync.engine.plan.Plan;
import io.spsync.engine.plan.Planner;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.plan.Target;
import io.spsync.engine.rows.Directory;
import io.spsync.engine.rows.People;
import io.spsync.engine.rows.Redaction;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.Users;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the lists of one run share.
 *
 * @param issuesGeneration see {@link OwnTables#ensure}
 */
public record Workplace(
        Source source,
        Destination destination,
        Catalog catalog,
        Exclusions exclusions,
        ConfigGuard guard,
        Directory directory,
        Users users,
        Provider provider,
        Tuning tuning,
        long issuesGeneration) {
    public StateStore store() {
        return new StateStore(destination);
    }

    public Instant now() {
        return tuning.time().now().truncatedTo(ChronoUnit.MILLIS);
    }

    public Capabilities.Commits commits() {
        return destination.capabilities().commits();
    }

    public Plan plan(Target target, Mapping before, List<SourceColumn> schema) {
        return Planner.plan(target, before, schema, destination, exclusions);
    }

    public People people(Target target, Consumer<String> warnings) {
        return new People(target, store(), directory, users, warnings);
    }

    public ListReader open(Target target, Plan plan, People people, Evidence evidence, Consumer<String> warnings) {
        ListReader reader = source.open(
                new ReadPlan(
                        target.list(),
                        plan.schema(),
                        plan.layout().sources(),
                        target.zone(),
                        plan.layout().omits(StandardColumns.EDITOR_ID) ? person -> true : people.resolved(),
                        evidence),
                warnings);
        return Redaction.of(reader, plan.layout());
    }

    public ReaderResolver readers(Target target, Plan plan) {
        return new ReaderResolver(source, destination, target, plan.layout());
    }

    public RowMapper mapper(Target target, Plan plan, People people) {
        return new RowMapper(
                target.list(), plan.layout(), people, destination.capabilities().values());
    }
}
