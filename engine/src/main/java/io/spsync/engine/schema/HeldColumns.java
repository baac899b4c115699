package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Applies {@code new_columns: hold} to one list's columns. */
final class HeldColumns {
    private final ColumnInputs inputs;
    /** The new columns that the config neither names nor excludes. */
    private final List<SourceColumn> waiting;

    HeldColumns(Predicate<SourceColumn> passes, List<SourceColumn> schema, ColumnFilter filter) {
        this.inputs = new ColumnInputs(schema);
        this.waiting = schema.stream()
                .filter(passes.negate())
                .filter(column -> !filter.forbids(column.name()) && !isAskedFor(column, filter))
                .toList();
    }

    boolean holds(SourceColumn column) {
        return waiting.contains(column);
    }

    /** The held column whose values could be read from this one's. Naming this one in the config does not lift that. */
    Optional<SourceColumn> revealedBy(SourceColumn column) {
        if (waiting.isEmpty()) {
            return Optional.empty();
        }
        return inputs.revealedBy(column).stream()
                .filter(waiting::contains)
                .findFirst()
                .or(() -> inputs.isUntraceable(column) ? Optional.of(waiting.get(0)) : Optional.empty());
    }

    /** The parts of a location come with it. */
    private boolean isAskedFor(SourceColumn column, ColumnFilter filter) {
        return filter.asksFor(column.name())
                || (column.formula() == null
                        && column.lookup() == null
                        && column.title().contains(":")
                        && inputs.revealedBy(column).stream().anyMatch(whole -> filter.asksFor(whole.name())));
    }
}
