package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What people do to a list's columns. */
final class ColumnEdits {
    /** The types that SharePoint lets a column move between. */
    private static final List<List<ColumnType>> FAMILIES = List.of(
            List.of(
                    ColumnType.TEXT,
                    ColumnType.MULTILINE_TEXT,
                    ColumnType.CHOICE,
                    ColumnType.MULTI_CHOICE,
                    ColumnType.NUMBER,
                    ColumnType.CURRENCY,
                    ColumnType.YES_NO,
                    ColumnType.DATE,
                    ColumnType.DATE_TIME),
            List.of(ColumnType.LOOKUP, ColumnType.MULTI_LOOKUP),
            List.of(ColumnType.PERSON, ColumnType.MULTI_PERSON));

    /** The types that it moves between with every value intact. */
    private static final List<Set<ColumnType>> LOSSLESS = List.of(
            EnumSet.of(ColumnType.NUMBER, ColumnType.CURRENCY),
            EnumSet.of(ColumnType.TEXT, ColumnType.MULTILINE_TEXT, ColumnType.CHOICE));

    private final World world;
    private final SeededRandom random;
    private final RandomValues generator;

    ColumnEdits(World world) {
        this.world = world;
        this.random = world.random;
        this.generator = new RandomValues(world);
    }

    void add(TrackedList tracked) {
        generator.addColumn(tracked, generator.type());
    }

    void remove(TrackedList tracked) {
        random.any(changeable(tracked)).ifPresent(column -> {
            tracked.list.removeColumn(column.name());
            world.note(tracked, "remove column " + column.name());
        });
    }

    /** Often one that has forked before, so that it may go back. */
    void retype(TrackedList tracked) {
        Optional<Column> forked = random.any(changeable(tracked)
                .filter(column ->
                        tracked.generation(TrackedList.stem(column.name())).number() > 1));
        forked.filter(column -> random.oneIn(2))
                .or(() -> random.any(changeable(tracked)))
                .ifPresent(column -> random.any(nextTypes(tracked, column))
                        .ifPresent(type -> generator
                                .spec(tracked, column.name(), type)
                                .ifPresent(spec -> {
                                    tracked.list.retypeColumn(column.name(), spec);
                                    world.note(tracked, "retype " + column.name() + " to " + RandomValues.shown(spec));
                                })));
    }

    void editFormula(TrackedList tracked) {
        random.any(tracked.list.columns().stream().flatMap(column -> Calculation.of(column).stream()))
                .flatMap(old -> random.oneIn(3) && !old.name().equals(World.LABEL)
                        ? generator.formula(tracked, old.name())
                        : generator.formula(tracked, old.name(), old.result()))
                .ifPresent(formula -> {
                    tracked.list.retypeColumn(formula.name(), formula.spec());
                    world.note(
                            tracked,
                            "edit the formula of " + formula.name() + ", now " + RandomValues.shown(formula.spec()));
                });
    }

    void recreate(TrackedList tracked) {
        random.any(changeable(tracked))
                .ifPresent(column -> generator
                        .spec(tracked, column.name(), random.oneIn(2) ? column.type() : generator.type())
                        .ifPresent(spec -> {
                            tracked.list.recreateColumn(column.name(), spec);
                            world.note(tracked, "re-create " + column.name() + " as " + RandomValues.shown(spec));
                        }));
    }

    /** Only once a run has missed it, since nothing else tells that it was ever away. */
    void addAgain(TrackedList tracked) {
        random.any(tracked.removed.values().stream()
                        .filter(column -> tracked.missed.contains(column.name())
                                && column.parent() == null
                                && column.spec().formula() == null)
                        .filter(column -> !world.running || column.spec().target() == null))
                .ifPresent(column -> {
                    tracked.list.addColumnAgain(column);
                    world.note(tracked, "add " + column.name() + " again under its id");
                });
    }

    /** Mostly one that is excluded. The formulas that use it then name it by its new title. */
    void retitle(TrackedList tracked) {
        // Only their titles tie a location's parts to it, and what SharePoint then does to them is not known.
        List<Column> columns = tracked.list.columns().stream()
                .filter(each -> each.type() != ColumnType.LOCATION
                        && (each.parent() == null || each.spec().target() != null))
                .toList();
        Column column = random.any(columns.stream().filter(each -> world.secrets.excludes(tracked, each.name())))
                .filter(each -> !random.oneIn(4))
                .orElseGet(() -> random.pick(columns));
        String title = generator.title();
        tracked.list.retitleColumn(column.name(), title);
        formulas(tracked).forEach(formula -> tracked.list.retypeColumn(formula.name(), formula.spec()));
        world.note(tracked, "retitle " + column.name() + " as " + title);
    }

    /** A round trip between two runs that loses values leaves no trace for a run to see, so it is not played. */
    private Stream<ColumnType> nextTypes(TrackedList tracked, Column column) {
        Set<ColumnType> had = requireNonNull(tracked.typesHad.get(column.id()));
        Optional<Set<ColumnType>> lossless =
                LOSSLESS.stream().filter(types -> types.containsAll(had)).findFirst();
        return lossless.isPresent() && random.oneIn(2)
                ? lossless.get().stream().filter(type -> type != column.type())
                : FAMILIES.stream()
                        .filter(family -> family.contains(column.type()))
                        .flatMap(List::stream)
                        .filter(type -> !had.contains(type));
    }

    /** SharePoint protects a column that a formula uses. */
    private static Stream<Column> changeable(TrackedList tracked) {
        List<String> inputs = formulas(tracked).map(Calculation::input).toList();
        return tracked.list.columns().stream()
                .filter(column -> column.parent() == null && column.name().startsWith("Field"))
                .filter(column -> !inputs.contains(column.name()));
    }

    private static Stream<Calculation> formulas(TrackedList tracked) {
        return tracked.list.columns().stream().flatMap(column -> Calculation.of(column).stream());
    }
}
