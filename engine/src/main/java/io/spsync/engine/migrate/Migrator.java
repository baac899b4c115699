package io.spsync.engine.migrate;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.Event;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.TableProgress;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.MigrationMarker;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves one replication's copy to an empty destination. It only reads the source, and takes no lock there.
 *
 * <p>It copies the rows, then reads the state, then compares the rows. Rows that are equal before and after the state
 * was read are those that the state describes, even if a run was writing the source. Any others get another round.
 */
public record Migrator(
        Destination source, Destination target, Migration migration, Timekeeper time, TableProgress progress) {
    private static final int ROUNDS = 4;
    private static final int LOSSES_SHOWN = 10;

    /** The checks that read no rows. It writes nothing. */
    public void check() {
        checkedPlan();
    }

    public MigrationReport run() {
        MigrationPlan first = Retries.of(time, this::checkedPlan);
        Retries.run(time, () -> checkValues(first));
        Destination.Lock lock = target.tryLock(MigrationMarker.KEY)
                .orElseThrow(() -> new SyncException(
                        ErrorCode.LOCKED,
                        "Another migration is writing " + target.location() + ".",
                        "Wait for it to finish. After a killed one, a lock that is a lease lasts up to ten minutes."));
        MigrationReport report;
        try (lock) {
            report = Retries.of(time, this::transfer);
            Retries.run(time, () -> marker().remove(target));
        }
        recordEvents();
        return report;
    }

    private MigrationPlan checkedPlan() {
        // A location may leave out what tells two copies apart, such as a prefix.
        if (source.location().equals(target.location())
                && !target.state(ListKey.LIST).isEmpty()
                && Set.copyOf(source.state("")).equals(Set.copyOf(target.state("")))) {
            throw SyncException.config(
                    "The source and the target are the same place: " + source.location() + ".",
                    "Give the target's config a destination of its own.");
        }
        if (!migration.to().name().equals(replication())) {
            throw SyncException.config(
                    "The source's replication is named '" + replication() + "', and the target's '"
                            + migration.to().name() + "'.",
                    "Give both configs the same name. To change it, do so afterwards and run `spsync adopt`.");
        }
        if (migration.to().reportingViews()) {
            ReportingView.requireIn(target.capabilities());
        }
        if (migration.to().embedding() != null) {
            EmbeddingRule.requireIn(target.capabilities());
        }
        MigrationPlan plan = plan();
        if (plan.lists.isEmpty()) {
            throw SyncException.config(
                    "The replication '" + replication() + "' has copied nothing to " + source.location() + ".",
                    "Check the first config's name and destination. The config of the existing copy comes first.");
        }
        Stored<MigrationMarker> marker = marker();
        if (marker.exists() ? !marker.value().source().equals(sourceDigest()) : holdsCopy()) {
            throw notEmpty(marker.exists() ? "part of a migration from another source" : "a copy");
        }
        new WithheldValues(source, migration, plan.lists).requireNone();
        List<String> names = newNames(plan, marker.value());
        requireFree(names);
        target.checkRoom(names.stream().filter(plan.shapes()::containsKey).toList());
        plan.checkFits(target);
        requireAllowed(plan.losses);
        return plan;
    }

    /** Rules that were handed over to a destination that never ran are no copy, and the source's replace them. */
    private boolean holdsCopy() {
        Set<StateRecord> rules = Set.copyOf(MatchedWords.all(target, replication()));
        return target.state("").stream()
                .anyMatch(record -> rules.isEmpty()
                        || !(rules.contains(record) || record.key().equals(StateStore.FORMAT_KEY)));
    }

    /** Where the target holds less than the source, a loss is found before anything is written. */
    private void checkValues(MigrationPlan plan) {
        Capabilities.ValueRules rules = target.capabilities().values();
        boolean holdsAll = !target.capabilities().upkeep().removesDeleted()
                && (rules.equals(Capabilities.ValueRules.FULL)
                        || rules.equals(source.capabilities().values()));
        if (!holdsAll && !migration.allowLoss()) {
            List<MigrationReport.Loss> losses = new ArrayList<>();
            each(
                    TableProgress.Step.CHECK,
                    plan,
                    plan.moves,
                    copier -> losses.addAll(copier.check().losses()));
            requireAllowed(losses);
        }
    }

    private MigrationReport transfer() {
        MigrationPlan plan = checkedPlan();
        boolean overwrites = marker().exists();
        Set<String> equal = new HashSet<>();
        for (int round = 1; ; round++) {
            prepare(plan);
            each(
                    TableProgress.Step.COPY,
                    plan,
                    plan.moves.stream()
                            .filter(move -> !equal.contains(move.target().name()))
                            .toList(),
                    TableCopier::copy);
            MigrationPlan now = plan();
            equal.clear();
            Map<TableMove, TableCopier.Comparison> compared =
                    now.shapes().equals(plan.shapes()) ? compare(now) : Map.of();
            compared.forEach((move, result) -> {
                if (result.differing() == 0) {
                    equal.add(move.target().name());
                }
            });
            if (equal.equals(now.shapes().keySet())) {
                return finish(now, compared, overwrites || round > 1);
            } else if (round == ROUNDS) {
                throw unequal(plan, compared);
            }
            plan = now;
        }
    }

    /** The marker names each table before it is made, so a later attempt knows which are its own. */
    private void prepare(MigrationPlan plan) {
        Stored<MigrationMarker> marker = marker();
        requireFree(newNames(plan, marker.value()));
        Map<String, String> shapes = plan.shapes();
        target.views().ifPresent(views -> marker.value().views().forEach(views::drop));
        marker.value().tables().forEach((table, shape) -> {
            if (!shape.equals(shapes.get(table))) {
                target.drop(table);
            }
        });
        List<StateChange> changes =
                new ArrayList<>(List.of(marker.with(new MigrationMarker(sourceDigest(), shapes, plan.views()))
                        .change()));
        // Every first run writes the format too, so one that has started meanwhile makes this commit fail.
        if (target.state(StateStore.FORMAT_KEY).stream()
                .noneMatch(record -> record.key().equals(StateStore.FORMAT_KEY))) {
            changes.add(new StateChange(
                    StateStore.FORMAT_KEY, StateChange.ABSENT, String.valueOf(StateStore.FORMAT_VERSION)));
        }
        new StateStore(target).commit(changes);
    }

    /** The tables and views that no earlier attempt has made. */
    private static List<String> newNames(MigrationPlan plan, MigrationMarker marker) {
        Set<String> views = Set.copyOf(marker.views());
        return Stream.concat(plan.shapes().keySet().stream(), plan.views().stream())
                .filter(name -> !marker.tables().containsKey(name) && !views.contains(name))
                .toList();
    }

    private void requireFree(List<String> names) {
        for (String name : names) {
            if (target.describe(name).isPresent()) {
                throw notEmpty("a table or view " + name);
            }
        }
    }

    /** In the reverse order of the copying, which leaves the least time for a change to the busiest tables. */
    private Map<TableMove, TableCopier.Comparison> compare(MigrationPlan plan) {
        List<TableMove> moves = new ArrayList<>(plan.moves);
        Collections.reverse(moves);
        Map<TableMove, TableCopier.Comparison> compared = new LinkedHashMap<>();
        each(TableProgress.Step.COMPARE, plan, moves, copier -> compared.put(copier.move(), copier.compare()));
        return compared;
    }

    /** @param overwrote whether the target may have held values that the source has since erased */
    private MigrationReport finish(
            MigrationPlan plan, Map<TableMove, TableCopier.Comparison> compared, boolean overwrote) {
        List<MigrationReport.Loss> losses = new ArrayList<>(plan.losses);
        Map<String, Long> rows = new TreeMap<>();
        compared.forEach((move, result) -> {
            losses.addAll(result.converter().losses());
            rows.put(move.target().name(), result.rows());
        });
        requireAllowed(losses);
        target.finish(plan.moves.stream()
                .map(TableMove::target)
                .filter(table -> !table.role().isShared())
                .toList());

        TargetState state = new TargetState(source, target, migration, plan);
        Set<String> notes = new LinkedHashSet<>(plan.notes);
        notes.addAll(new Rereads(source, target, plan, state).owe(compared, time.now()));
        new TargetReporting(target, migration.to(), state, notes::add).write();
        rows.keySet().forEach(table -> target.namingWarning(table).ifPresent(notes::add));
        if (!TargetState.copiesTheSame(migration)) {
            notes.add(
                    "The two configs differ in what they copy. The next run applies the target's settings, and asks for"
                            + " --confirm-config before it erases a value or copies one that was left out.");
        }
        state.lists()
                .get(0)
                .events()
                .add(events().event(
                                Event.Kind.MIGRATE,
                                "The copy was moved here from " + source.location() + "."
                                        + (losses.isEmpty()
                                                ? ""
                                                : " Some values or rows could not be kept as they were."))
                        .withRows(rows.values().stream()
                                .mapToLong(Long::longValue)
                                .sum()));
        state.save();
        if (overwrote) {
            target.expunge(Stream.concat(rows.keySet().stream(), Stream.of(StateRecord.TABLE))
                    .toList());
        }
        return new MigrationReport(rows, plan.renames.all(), losses, List.copyOf(notes));
    }

    private void recordEvents() {
        try {
            EventLog log = events();
            new StateStore(target)
                    .all(ListKey.LIST, StateFormat.LIST)
                    .forEach(list -> log.flush(list, list.value().events()));
        } catch (SyncException unwritten) {
            // The copy has moved all the same. The events are in its state, and the next run writes them.
        }
    }

    private void each(TableProgress.Step step, MigrationPlan plan, List<TableMove> moves, Consumer<TableCopier> work) {
        progress.began(step, moves.size());
        for (TableMove move : moves) {
            work.accept(new TableCopier(source, target, move, plan.renames, progress));
            progress.finished(move.target().name());
        }
    }

    private void requireAllowed(List<MigrationReport.Loss> losses) {
        if (!losses.isEmpty() && !migration.allowLoss()) {
            throw SyncException.refused(
                    "The target cannot hold the copy exactly as it is. "
                            + losses.stream()
                                    .limit(LOSSES_SHOWN)
                                    .map(MigrationReport.Loss::sentence)
                                    .collect(Collectors.joining(" "))
                            + (losses.size() > LOSSES_SHOWN
                                    ? " There are " + (losses.size() - LOSSES_SHOWN) + " more."
                                    : ""),
                    "Choose another kind, or accept this with --allow-loss. The source keeps everything either way.");
        }
    }

    private SyncException unequal(MigrationPlan copied, Map<TableMove, TableCopier.Comparison> compared) {
        if (compared.isEmpty() || !plan().state.records().equals(copied.state.records())) {
            return new SyncException(
                    ErrorCode.LOCKED,
                    "The copy in " + source.location() + " kept changing while it was moved.",
                    "Stop the `run` or `watch` that writes it, and repeat this command, which goes on from where it stopped.");
        }
        return SyncException.refused(
                "The target does not give back the rows that were written to it: "
                        + compared.entrySet().stream()
                                .filter(table -> table.getValue().differing() > 0)
                                .map(table -> table.getValue().differing() + " in "
                                        + table.getKey().target().name())
                                .collect(Collectors.joining(", "))
                        + ". No run will use it.",
                "Stop whatever else writes either side, such as a trigger, and repeat this command.");
    }

    private SyncException notEmpty(String contents) {
        return new SyncException(
                ErrorCode.NAME_TAKEN,
                "The target, " + target.location() + ", already holds " + contents + ", and was left untouched.",
                "Give the target's config an empty file, folder or dataset_name. If an earlier migration filled it, it is ready for `spsync run`.");
    }

    private MigrationPlan plan() {
        return new MigrationPlan(source, replication(), target.capabilities());
    }

    private Stored<MigrationMarker> marker() {
        return MigrationMarker.read(target, sourceDigest());
    }

    private String sourceDigest() {
        return Uuids.of(replication() + "\n" + source.location()).toString();
    }

    private EventLog events() {
        return new EventLog(target, replication(), time, null);
    }

    private String replication() {
        return migration.from().name();
    }
}
