package io.spsync.core.destination;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a column of a {@link View} gets its values. */
public sealed interface Origin {
    /** Empty when there are no values. */
    Optional<DataType> type();

    /**
     * The value for one row of the view, as its query must find it.
     *
     * @param cells the row's value in a column of the view's table
     * @param related the rows of another table under a key prefix
     */
    @Nullable
    Object value(Function<String, @Nullable Object> cells, Related related);

    /** The rows that a view reaches in other tables. */
    interface Related {
        /** With just the columns of the given table. */
        List<Row> under(Table table, Object firstKey);
    }

    /** Always null. */
    record Nothing() implements Origin {
        @Override
        public Optional<DataType> type() {
            return Optional.empty();
        }

        @Override
        public @Nullable Object value(Function<String, @Nullable Object> cells, Related related) {
            return null;
        }
    }

    /** A column of the view's table. */
    record Stored(Column column) implements Origin {
        @Override
        public Optional<DataType> type() {
            return Optional.of(column.type());
        }

        @Override
        public @Nullable Object value(Function<String, @Nullable Object> cells, Related related) {
            return cells.apply(column.name());
        }
    }

    /**
     * A value of the row's only row in a child table; null when it has none, or several.
     *
     * @param child the key of the view's table under the same name, an ordinal from 0, and the column to show
     */
    record OnlyChild(Table child) implements Origin {
        @Override
        public Optional<DataType> type() {
            return Optional.of(child.columns().get(2).type());
        }

        @Override
        public @Nullable Object value(Function<String, @Nullable Object> cells, Related related) {
            List<Row> rows = related.under(
                    child, requireNonNull(cells.apply(child.columns().get(0).name())));
            return rows.size() == 1 ? rows.get(0).get(2) : null;
        }
    }

    /**
     * A value from the row of another table that has the key; null without one.
     *
     * @param other its key of one column, then the column to show
     */
    record Joined(Origin key, Table other) implements Origin {
        @Override
        public Optional<DataType> type() {
            return Optional.of(other.columns().get(1).type());
        }

        @Override
        public @Nullable Object value(Function<String, @Nullable Object> cells, Related related) {
            Object id = key.value(cells, related);
            List<Row> rows = id == null ? List.of() : related.under(other, id);
            return rows.isEmpty() ? null : rows.get(0).get(1);
        }
    }
}
