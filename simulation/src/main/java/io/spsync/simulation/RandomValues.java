package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Random columns and values, bad ones among them. */
final class RandomValues {
    private static final List<String> TITLES = List.of("Bank ", "Wage ", "Plain ", "Plain ");
    private static final List<String> WORDS = List.of("red", "green", "blå", "it's", "12", "日本");
    private static final List<ColumnType> RESULTS = List.of(
            ColumnType.TEXT,
            ColumnType.NUMBER,
            ColumnType.CURRENCY,
            ColumnType.YES_NO,
            ColumnType.DATE,
            ColumnType.DATE_TIME);
    private static final List<ColumnType> TROUBLESOME = List.of(
            ColumnType.LOOKUP,
            ColumnType.MULTI_LOOKUP,
            ColumnType.PERSON,
            ColumnType.MULTI_PERSON,
            ColumnType.MULTI_CHOICE,
            ColumnType.CALCULATED,
            ColumnType.CALCULATED,
            ColumnType.NUMBER,
            ColumnType.TEXT,
            ColumnType.APPEND_ONLY_TEXT);
    private static final Set<ColumnType> INPUTS = EnumSet.of(ColumnType.TEXT, ColumnType.NUMBER, ColumnType.CALCULATED);

    private final World world;
    private final SeededRandom random;

    RandomValues(World world) {
        this.world = world;
        this.random = world.random;
    }

    ColumnType type() {
        return random.pick(random.oneIn(2) ? TROUBLESOME : List.of(ColumnType.values()));
    }

    String title() {
        return random.pick(TITLES) + random.serial();
    }

    void addColumn(TrackedList tracked, ColumnType type) {
        String name = "Field" + random.serial();
        spec(tracked, name, type).ifPresent(spec -> {
            String title = title();
            tracked.list.addColumn(name, title, spec);
            world.note(tracked, "add column " + name + " '" + title + "' " + shown(spec));
            ColumnSpec.Target target = spec.target();
            if (target != null && target.list().name().equals("Clients") && random.oneIn(4)) {
                tracked.list.addProjectedLookup(name, "Code");
            }
        });
    }

    static String shown(ColumnSpec spec) {
        ColumnSpec.Target target = spec.target();
        ColumnSpec.Formula formula = spec.formula();
        return spec.type()
                + (target == null ? "" : " of " + target.column())
                + (formula == null ? "" : " " + formula.result() + " " + formula.text());
    }

    /** Empty when there is no column that it could show or use. */
    Optional<ColumnSpec> spec(TrackedList tracked, String name, ColumnType type) {
        return switch (type) {
            case LOOKUP, MULTI_LOOKUP -> {
                TrackedList target = world.listsOfSameSite(tracked).get(0);
                yield random.any(usable(target).filter(column -> World.SHOWN.contains(column.name())))
                        .map(shown -> new ColumnSpec(
                                type, List.of(), new ColumnSpec.Target(target.list, shown.name()), null));
            }
            case CALCULATED -> formula(tracked, name).map(Calculation::spec);
            case CHOICE, MULTI_CHOICE ->
                Optional.of(new ColumnSpec(type, List.of(marked("red", tracked, name)), null, null));
            default -> Optional.of(ColumnSpec.of(type));
        };
    }

    Optional<Calculation> formula(TrackedList tracked, String name) {
        return formula(tracked, name, random.oneIn(3) ? ColumnType.TEXT : random.pick(RESULTS));
    }

    Optional<Calculation> formula(TrackedList tracked, String name, ColumnType result) {
        // A run that copies a formula must notice an edit of it before it stores a result.
        boolean edit = tracked.list.columns().stream()
                .anyMatch(column -> column.name().equals(name) && column.spec().formula() != null);
        return random.any((edit ? tracked.list.columns().stream() : usable(tracked))
                        .filter(column -> INPUTS.contains(column.type()) && column.parent() == null)
                        .filter(column ->
                                !Calculation.chain(tracked, column.name()).contains(name)))
                .map(input -> new Calculation(tracked, name, input.name(), result, random.serial()));
    }

    /** In the middle of a run, no plain column or lookup turns into one that shows what is excluded. */
    private Stream<Column> usable(TrackedList tracked) {
        return tracked.list.columns().stream()
                .filter(column -> !world.running || !world.secrets.isReachedThrough(tracked, column.name()));
    }

    /**
     * Sets or clears about one in so many of the list's columns.
     *
     * @param role {@link TrackedColumn#AUTHOR} for a new item, and {@link TrackedColumn#EDITOR} for an edit
     */
    Values values(TrackedList tracked, String role, int oneIn) {
        Values values = Values.of()
                .by(
                        world.has(Theme.EXCLUSIONS) && random.oneIn(3)
                                ? world.knownOnlyAs(new TrackedColumn(tracked, role))
                                : random.pick(world.people.stream()
                                        .filter(each -> !each.isGroup())
                                        .toList()));
        for (Column column : tracked.list.columns()) {
            if (!column.isDerived() && random.oneIn(oneIn)) {
                values = random.oneIn(5)
                        ? values.clear(column.name())
                        : values.set(column.name(), value(tracked, column));
            }
        }
        return values;
    }

    private Value value(TrackedList tracked, Column column) {
        UnaryOperator<String> mark = text -> random.oneIn(6) ? text : marked(text, tracked, column.name());
        int n = random.between(0, 2000);
        ColumnShape shape = ColumnShape.of(column);
        int most = shape.multiple ? 3 : 1;
        var point = new Value.Point(n / 64.0 + 0.001, -8.25);
        return switch (shape) {
            case TEXT ->
                column.type() == ColumnType.IMAGE ? new Value.Image(n + ".png") : new Value.Text(mark.apply(text()));
            case NUMBER, CURRENCY, YES_NO, DATE, DATE_TIME ->
                column.type() != ColumnType.UNTYPED && !World.SHOWN.contains(column.name()) && random.oneIn(8)
                        ? bad(shape, mark)
                        : plain(shape, n);
            case LOOKUP, LOOKUPS ->
                new Value.Lookups(random.some(
                        requireNonNull(column.spec().target()).list().items().stream()
                                .map(Item::id)
                                .toList(),
                        most));
            case PERSON, PEOPLE -> new Value.People(random.some(world.people, most));
            case LINK -> new Value.Link("https://example.com/" + n, mark.apply(random.pick(WORDS)));
            case LOCATION ->
                column.type() == ColumnType.GEOLOCATION
                        ? point
                        : new Value.Place(
                                mark.apply("Place " + n), "High Street", random.pick(WORDS), "", "1000", "DK", point);
            case TERM, TERMS ->
                new Value.Terms(random.some(WORDS, most).stream()
                        .map(mark)
                        .map(Value.Term::of)
                        .toList());
            case CHOICES ->
                new Value.Choices(Stream.generate(this::text)
                        .map(mark)
                        .limit(random.between(1, most))
                        .distinct()
                        .toList());
        };
    }

    private String text() {
        String word = random.pick(WORDS);
        return random.oneIn(15) ? word + "\0" : word + random.between(0, 9);
    }

    private static String marked(String text, TrackedList tracked, String column) {
        return text + " " + new Marker(tracked.table, List.of(column));
    }

    private Value bad(ColumnShape shape, UnaryOperator<String> mark) {
        return shape == ColumnShape.CURRENCY
                ? new Value.Numeric(new BigDecimal(random.oneIn(2) ? "1.23456" : "100000000000000000000"))
                : new Value.Raw('"' + mark.apply("oops") + '"');
    }

    static Value plain(ColumnShape shape, int n) {
        return switch (shape) {
            case NUMBER, CURRENCY -> new Value.Numeric(BigDecimal.valueOf(n * 125L - 5000, 2));
            case YES_NO -> new Value.YesNo(n % 2 == 0);
            case DATE -> new Value.Day(LocalDate.of(2024, 1, 1).plusDays(n));
            case DATE_TIME -> new Value.Moment(Instant.ofEpochSecond(1_700_000_000L + n * 4001L));
            default -> new Value.Text("text " + n);
        };
    }
}
