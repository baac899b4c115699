package io.spsync.testkit.store;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Conversion;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views of a {@link MemoryStore}, which guards them. Each is worked out anew whenever it is read. */
final class MemoryViews {
    private final Map<String, MemoryTable> tables;
    private final Map<String, View> views = new HashMap<>();
    private final Set<String> outdated = new HashSet<>();

    MemoryViews(Map<String, MemoryTable> tables) {
        this.tables = tables;
    }

    boolean has(String name) {
        return views.containsKey(name);
    }

    /** As strict as PostgreSQL: what it reads must exist, and its columns stay as they are. */
    void put(View view) {
        View old = views.get(view.name());
        if (old != null
                && !outdated.contains(view.name())
                && tables.containsKey(view.table().name())) {
            List<String> before = signature(old);
            if (Collections.indexOfSubList(signature(view), before) != 0) {
                throw new IllegalArgumentException("The view had " + before + ", and now has " + signature(view));
            }
        }
        evaluate(view);
        views.put(view.name(), view);
    }

    /** After a rename, a view may get other columns. */
    void outdateAll() {
        outdated.addAll(views.keySet());
    }

    void drop(String name) {
        views.remove(name);
    }

    void clear() {
        views.clear();
    }

    Optional<Table> shape(String name) {
        return Optional.ofNullable(views.get(name)).map(View::asTable);
    }

    Optional<MemoryTable> result(String name) {
        return Optional.ofNullable(views.get(name)).map(this::evaluate);
    }

    private MemoryTable evaluate(View view) {
        List<View.Output> outputs = view.outputs();
        MemoryTable base = table(view.table().name());
        // A view enforces no constraint.
        MemoryTable result = new MemoryTable(new Table(
                view.name(),
                outputs.stream()
                        .map(output -> Column.nullable(
                                output.column().name(), output.column().type()))
                        .toList(),
                view.table().keySize()));
        for (Row row : base.rows()) {
            StoredRow cells = MemoryTable.named(row, base.table());
            Function<String, @Nullable Object> cell = name -> {
                if (!cells.columns().contains(name)) {
                    throw broken("the column " + name);
                }
                return cells.get(name);
            };
            if (cell.apply(view.nullColumn()) == null
                    && !(row.get(0) instanceof Long key && view.hiddenKeys().contains(key))) {
                result.put(Row.of(outputs.stream()
                        .map(output -> Conversion.of(output)
                                .map(conversion ->
                                        conversion.apply(output.origin().value(cell, this::under)))
                                .orElse(null))
                        .toArray()));
            }
        }
        return result;
    }

    private List<Row> under(Table wanted, Row prefix) {
        MemoryTable stored = table(wanted.name());
        return stored.under(prefix).stream()
                .map(row -> MemoryTable.convert(row, stored.table(), wanted))
                .toList();
    }

    private MemoryTable table(String name) {
        return Optional.ofNullable(tables.get(name)).orElseThrow(() -> broken("the table " + name));
    }

    private static List<String> signature(View view) {
        return view.asTable().columns().stream()
                .map(column ->
                        column.name() + " " + (column.type() == DataType.SHORT_TEXT ? DataType.TEXT : column.type()))
                .toList();
    }

    private static SyncException broken(String lacking) {
        return new SyncException(ErrorCode.DESTINATION_REFUSED, "A view lacks " + lacking + ".", "Run again.");
    }
}
