package io.spsync.engine.repair;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.mask.StoredCells;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Pseudonyms;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masking.Stage;
import io.spsync.engine.state.Masks;
import io.spsync.engine.sync.ListAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Masks the values that were stored before their column had its mask, wherever they were written. Safe to repeat after a stop. */
public final class MaskApplier {
    private final ListAttempt attempt;
    private final Mapping mapping;
    private final Masks masks;
    private final StoredColumns stored;
    private final Set<UUID> erased;

    /** By the name of a column in the list's own table, or of a child table. */
    private final Map<String, Masking> pending = new HashMap<>();

    private final List<MappedColumn> affected = new ArrayList<>();

    private MaskApplier(ListAttempt attempt) {
        this.attempt = attempt;
        this.mapping = attempt.state().mapping();
        this.masks = mapping.withheld().masks();
        this.stored = new StoredColumns(attempt);
        this.erased = ErasedPeople.anonymousIds(
                attempt.context().store(), attempt.selected().key());
        masks.all().forEach((key, masking) -> {
            Optional<MappedColumn> column = Masks.column(mapping, key);
            if (masking.pending()) {
                column.ifPresent(affected::add);
                if (column.filter(each -> each.status() == Status.ERASING).isEmpty()) {
                    masks.names(mapping, key).forEach(name -> pending.put(name, masking));
                }
            }
        });
    }

    /** Comes before erasing, since a column that is to be erased may first hand its values over. Returns whether any mask was pending. */
    public static boolean applyPending(ListAttempt attempt) {
        if (!attempt.state().mapping().withheld().masks().pending()) {
            return false;
        }
        new MaskApplier(attempt).prepare();
        new MaskApplier(attempt).convert();
        return true;
    }

    private void prepare() {
        rewriteAll(Stage.PREPARING);
        advance(
                Stage.CONVERTING,
                hidesPeople()
                        ? List.of(Pseudonyms.remember(
                                attempt.context().store(),
                                attempt.selected(),
                                attempt.context().masker()))
                        : List.of());
    }

    private void convert() {
        rewriteAll(Stage.CONVERTING);
        affected.stream().filter(column -> column.status() == Status.ERASING).forEach(this::handOver);
        // A column that a forked table left behind has no names, and goes by those of its successor.
        Set<String> names = new HashSet<>(pending.keySet());
        List<MappedColumn> leftBehind = mapping.columns().stream()
                .filter(column -> affected.stream()
                        .anyMatch(
                                old -> old.names().isEmpty() && old.sourceName().equals(column.sourceName())))
                .toList();
        leftBehind.forEach(column -> names.addAll(column.names()));
        stored.blankFormerTables(names, affected);
        // An issue quotes its value. Those of live items are recorded again, without it, when the list is read.
        affected.forEach(column -> names.addAll(column.names()));
        Map<String, Map<String, Masking>> ofFeatures = new HashMap<>();
        stored.derived().forEach(derived -> ofFeatures.put(derived.table().name(), maskings(derived)));
        attempt.issues()
                .deleteWhere(issue -> names.contains(issue.column())
                        || ofFeatures.getOrDefault(issue.table(), Map.of()).containsKey(issue.column()));
        attempt.state().owed().oweExpunge(true);
        advance(Stage.APPLIED, hidesPeople() ? stored.forgetUnusedPeople() : List.of());
    }

    private void advance(Stage stage, List<StateChange> others) {
        attempt.state().adopt(mapping.with(mapping.withheld().with(masks.advancedTo(stage))));
        attempt.committer().saveAfter(List.of(), others);
    }

    private void rewriteAll(Stage stage) {
        stored.repeating().forEach(table -> rewrite(table, pending, stage));
        stored.derived().forEach(derived -> rewrite(derived.table(), maskings(derived), stage));
        for (MappedColumn column : affected) {
            Masking masking =
                    column.type().multiple() ? pending.get(column.names().get(0)) : null;
            if (masking != null) {
                List<Column> parts = Layout.columnsOf(column);
                rewrite(
                        ItemTable.child(column.names().get(0), parts),
                        parts.stream()
                                .skip(masking.own() ? 0 : 1)
                                .collect(Collectors.toMap(Column::name, part -> masking)),
                        stage);
            }
        }
    }

    /** The texts of a table that belongs to one column are that column's values. */
    private Map<String, Masking> maskings(Erasable.Derived derived) {
        Map<String, Masking> maskings = new HashMap<>();
        derived.origins()
                .forEach((column, origin) ->
                        Optional.ofNullable(pending.get(origin)).ifPresent(masking -> maskings.put(column, masking)));
        Optional.ofNullable(derived.owner())
                .flatMap(owner -> masks.of(mapping.columns().indexOf(owner)))
                .filter(Masking::pending)
                .ifPresent(masking -> derived.table().columns().stream()
                        .filter(column -> column.type() == DataType.TEXT)
                        .forEach(column -> maskings.put(column.name(), masking)));
        return maskings;
    }

    private void rewrite(Table whole, Map<String, Masking> maskings, Stage stage) {
        Table table = stored.present(whole, column -> {
            Masking masking = maskings.get(column.name());
            return masking != null && masking.stage() == stage;
        });
        List<Column> columns =
                table.columns().subList(table.keySize(), table.columns().size());
        List<StoredCells> cells = columns.stream()
                .map(column -> new StoredCells(attempt.context().masker(), requireNonNull(maskings.get(column.name()))))
                .toList();
        // A local time or a plain text would show more than the mask of the column that it is made from.
        Set<String> emptied = affected.stream()
                .flatMap(column -> column.reportColumn().stream())
                .collect(Collectors.toSet());
        Batcher<Row> patches = attempt.patching(table);
        stored.scan(table, row -> {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
                Object cell = emptied.contains(columns.get(i).name()) ? null : row.get(table.keySize() + i);
                values[i] = cells.get(i)
                        .next(
                                stage == Stage.CONVERTING && erased.contains(cell) ? Masker.ERASED : cell,
                                columns.get(i).type());
            }
            Row next = ItemTable.withKeyOf(row, table, values);
            if (!next.equals(row)) {
                patches.accept(next);
            }
        });
        patches.flush();
    }

    /** Fills the text column that follows a number's or a date's, which is how deleted rows keep their values. */
    private void handOver(MappedColumn old) {
        Mask mask = masks.of(mapping.columns().indexOf(old)).orElseThrow().mask();
        Column from = Layout.columnsOf(old).get(0);
        Column to = mapping.columns().stream()
                .filter(column ->
                        column.status() == Status.COPIED && column.id().equals(old.id()))
                .map(column -> Layout.columnsOf(column).get(0))
                .findFirst()
                .orElseThrow();
        for (Table whole : stored.repeating()) {
            Table source = stored.present(whole, from::equals);
            Table target = whole.select(List.of(to.name()));
            if (source.columns().size() > source.keySize()
                    && !stored.present(whole, to::equals).equals(target)) {
                // A history that is turned off is not extended with the plan's tables.
                attempt.evolve(List.of(target));
            }
            Batcher<Row> patches = attempt.patching(target);
            stored.scan(source, row -> {
                Object cell = row.get(source.keySize());
                Object value = cell instanceof Malformed malformed ? malformed.meaning() : cell;
                if (value != null) {
                    patches.accept(ItemTable.withKeyOf(
                            row, target, attempt.context().masker().apply(mask, value, to.type())));
                }
            });
            patches.flush();
        }
    }

    private boolean hidesPeople() {
        return pending.containsKey(StandardColumns.AUTHOR_ID)
                || pending.containsKey(StandardColumns.EDITOR_ID)
                || affected.stream().anyMatch(column -> PersonCells.mayHoldPeople(mapping, column));
    }
}
