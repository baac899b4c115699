package io.spsync.graph.items;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Evidence;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settles the values that cannot be read by themselves. The parser leaves a date-only value as a {@link Value.Moment},
 * and a number that is formatted for display as a {@link Value.Text}.
 */
final class Interpreter {
    private final ReadPlan plan;
    private final Evidence evidence;
    private final Region region;
    private final Days days;
    private final Map<UUID, Separators> separators = new HashMap<>();
    private final int[] dependent;

    Interpreter(ReadPlan plan, SiteSettings settings) {
        this.plan = plan;
        this.evidence = plan.evidence();
        this.region = new Region(settings, plan.list().site(), evidence, this::conclude);
        this.days = new Days(plan.zone(), region, evidence);
        this.dependent = IntStream.range(0, plan.columns().size())
                .filter(i -> plan.columns().get(i).type().kind() == ColumnKind.DATE
                        || (plan.columns().get(i).formula() != null
                                && isNumeric(plan.columns().get(i))))
                .toArray();
        IntStream.of(dependent).mapToObj(plan.columns()::get).forEach(this::follow);
        days.reconsider();
    }

    static boolean isNumeric(SourceColumn column) {
        return column.type().kind() == ColumnKind.NUMBER || column.type().kind() == ColumnKind.CURRENCY;
    }

    /** Before a read: finds out whether stored values would now be read otherwise, even if no item has changed. */
    void reconsider() {
        if (evidence.inDoubt() && region.isStale()) {
            region.ask();
        }
        conclude();
        if (plan.columns().stream().anyMatch(BuiltIns::isFolder)) {
            evidence.use("path", plan.list().path());
        }
    }

    /** Has {@link #reconsider} cover a column, although no value of it may be met. */
    void follow(SourceColumn column) {
        if (isNumeric(column)) {
            separators(column);
        }
    }

    void learn(List<RawItem> rows) {
        for (int index : dependent) {
            SourceColumn column = plan.columns().get(index);
            rows.forEach(row -> learn(column, row.values[index]));
        }
    }

    void resolve(List<RawItem> rows) {
        for (int index : dependent) {
            SourceColumn column = plan.columns().get(index);
            rows.forEach(row -> row.values[index] = resolve(column, row.values[index]));
        }
    }

    void learn(SourceColumn column, @Nullable Value value) {
        if (value instanceof Value.Moment moment) {
            // A formula's dates are worked out in UTC, and say nothing of the site.
            if (column.type().kind() == ColumnKind.DATE && column.formula() == null) {
                days.learn(moment.instant());
            }
        } else if (value instanceof Value.Text text && isNumeric(column)) {
            separators(column).learn(text.text());
        }
    }

    @Nullable
    Value resolve(SourceColumn column, @Nullable Value value) {
        if (value instanceof Value.Moment moment && column.type().kind() == ColumnKind.DATE) {
            return days.resolve(moment.instant());
        }
        return value instanceof Value.Text text && isNumeric(column)
                ? separators(column).resolve(text.text())
                : value;
    }

    private void conclude() {
        days.reconsider();
        separators.values().forEach(Separators::reconsider);
    }

    private Separators separators(SourceColumn column) {
        return separators.computeIfAbsent(column.id(), id -> new Separators(column, region, evidence));
    }
}
