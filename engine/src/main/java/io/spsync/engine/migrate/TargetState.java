package io.spsync.engine.migrate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.engine.Migration;
import io.spsync.engine.features.embeddings.VectorColumns;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.state.AppliedSettings;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.Codec;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The source's state records as the target must have them. A record that it does not know stays exactly as it is. */
final class TargetState {
    private static final int RECORDS_A_COMMIT = 200;

    /** The revision of a record that has been written once, as the claim on the issues table will have been. */
    private static final long FIRST_REVISION = 1;

    /** A revision that no record reaches, for a list whose issues were lost in the source already. */
    private static final long LOST_ISSUES = -1;

    private final Destination source;
    private final Destination target;
    private final Migration migration;
    private final MigrationPlan plan;
    private final Map<String, String> others = new TreeMap<>();
    private final Map<String, Stored<ListState>> lists = new TreeMap<>();
    private final Map<String, Stored<SharedSchema>> schemas = new TreeMap<>();

    TargetState(Destination source, Destination target, Migration migration, MigrationPlan plan) {
        this.source = source;
        this.target = target;
        this.migration = migration;
        this.plan = plan;
        plan.state.records().forEach(this::take);
        long issues = plan.state.issuesGeneration();
        plan.lists.forEach(list -> adapt(list, issues));
    }

    /** In the order of their keys. Changes to them are stored by {@link #save}. */
    List<ListState> lists() {
        return lists.values().stream().map(Stored::value).toList();
    }

    /** By their keys, under the same rule. */
    Map<String, SharedSchema> schemas() {
        Map<String, SharedSchema> values = new TreeMap<>();
        schemas.forEach((key, schema) -> values.put(key, schema.value()));
        return values;
    }

    /** Has the next run read one of the source's lists again, for values that the two kinds store differently. */
    void oweReread(ListState list, boolean versionsToo) {
        ListState moved = moved(list);
        moved.oweRereadFromStart();
        if (versionsToo) {
            moved.history().owed().addAll();
        }
    }

    /** Replaces whatever an earlier attempt has stored. */
    void save() {
        Map<String, String> wanted = new TreeMap<>(others);
        Stream.concat(lists.values().stream(), schemas.values().stream())
                .forEach(stored ->
                        wanted.put(stored.key(), requireNonNull(stored.change().value())));
        List<StateChange> changes = new ArrayList<>();
        for (StateRecord stored : target.state("")) {
            String value = wanted.remove(stored.key());
            if (!stored.key().startsWith(StateStore.FORMAT_KEY)
                    && !stored.value().equals(value)) {
                changes.add(new StateChange(stored.key(), stored.revision(), value));
            }
        }
        wanted.forEach((key, value) -> changes.add(new StateChange(key, StateChange.ABSENT, value)));
        Batcher.forEach(changes, RECORDS_A_COMMIT, new StateStore(target)::commit);
    }

    /** Whether both configs copy the same, so that the target's may count as the one that made the copy. */
    static boolean copiesTheSame(Migration migration) {
        return migration.from().sites().equals(migration.to().sites())
                && migration.from().defaults().equals(migration.to().defaults())
                && migration.from().deletes() == migration.to().deletes();
    }

    private void take(StateRecord record) {
        String key = record.key();
        if (key.startsWith(ListKey.LIST)) {
            lists.put(key, renamed(record, StateFormat.LIST));
        } else if (key.startsWith(SharedSchema.prefixOfAll(migration.from().name()))) {
            Stored<SharedSchema> schema = renamed(record, StateFormat.SHARED);
            schemas.put(key, schema.with(withTargetColumns(schema.value())));
        } else if (key.startsWith(Claim.PREFIX)) {
            Stored<Claim> stored = new StateStore(source).read(record, StateFormat.CLAIM);
            Claim claim = stored.value().named(plan.renames.of(stored.value().name()));
            others.put(
                    Claim.key(claim.name()),
                    requireNonNull(stored.with(claim).change().value()));
        } else {
            others.put(key, record.value());
        }
    }

    private <T> Stored<T> renamed(StateRecord record, Codec<T> format) {
        return new StateStore(source)
                .read(new StateRecord(record.key(), record.revision(), plan.renames.inRecord(record.value())), format);
    }

    private void adapt(ListState old, long issuesGeneration) {
        ListState list = moved(old);
        long generation = list.contents().issuesGeneration();
        if (generation != 0) {
            list.contents().keepIssuesIn(generation == issuesGeneration ? FIRST_REVISION : LOST_ISSUES);
        }
        if (plan.withoutVectors.contains(old.mapping().table())) {
            others.remove(ListKey.of(migration.from().name(), old).embeddings());
        }
        if (target.capabilities().upkeep().removesDeleted()) {
            list.contents()
                    .emptied(table ->
                            target.describe(table).map(StoredTable::empty).orElse(true));
        }
        AppliedSettings settings = list.settings();
        if (copiesTheSame(migration)
                && settings.configOrigin().equals(migration.from().origin())) {
            list.adopt(new AppliedSettings(
                    settings.zone(),
                    settings.signIn(),
                    settings.hardDeletes(),
                    requireNonNullElse(migration.to().origin(), ""),
                    settings.configDigest()));
        }
    }

    /** A column that the target's kind has no use for must not count as dropped, which would have every list read again. */
    private SharedSchema withTargetColumns(SharedSchema schema) {
        boolean groups = target.capabilities().search().strings();
        boolean vectors = plan.withoutVectors.stream()
                .map(plan.renames::of)
                .noneMatch(schema.names().table()::equals);
        Map<String, List<String>> made = new TreeMap<>();
        schema.made()
                .forEach((table, columns) -> made.put(
                        table,
                        columns.stream()
                                .filter(column -> groups || !column.equals(PermissionColumns.GROUPS.name()))
                                .filter(column -> vectors
                                        || !(VectorColumns.isVector(column)
                                                || column.equals(ColumnRole.EMBEDDING_HASH_COLUMN)))
                                .toList()));
        return schema.withMade(made, schema.generation());
    }

    private ListState moved(ListState list) {
        return requireNonNull(
                        lists.get(ListKey.of(migration.from().name(), list).state()))
                .value();
    }
}
