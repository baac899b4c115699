package io.spsync.simulation;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The formula of the column {@code name}: a hash of one other column, which may be calculated too. */
record Calculation(TrackedList tracked, String name, String input, ColumnType result, int salt)
        implements Function<Item, @Nullable Value> {
    static Optional<Calculation> of(Column column) {
        return Optional.ofNullable(column.spec().formula()).map(formula -> (Calculation) formula.function());
    }

    /** The column, then its input, then that one's, and so on. */
    static List<String> chain(TrackedList tracked, String column) {
        List<String> chain = new ArrayList<>(List.of(column));
        of(tracked.list.column(column)).ifPresent(formula -> chain.addAll(chain(tracked, formula.input)));
        return chain;
    }

    /** A formula names a column by its title. */
    ColumnSpec spec() {
        return ColumnSpec.calculated(
                "=F" + salt + "([" + tracked.list.column(input).title() + "])", result, this);
    }

    @Override
    public Value apply(Item item) {
        int n = Math.floorMod(
                tracked.list.column(input).valueOf(item).toString().hashCode() + salt, 2000);
        if (n % 7 == 0 && !name.equals(World.LABEL)) {
            return new Value.FormulaError("#DIV/0!");
        }
        return result == ColumnType.TEXT
                ? new Value.Text("text " + n + " " + new Marker(tracked.table, chain(tracked, name)))
                : RandomValues.plain(ColumnShape.of(result), n);
    }
}
