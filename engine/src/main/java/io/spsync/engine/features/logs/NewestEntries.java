package io.spsync.engine.features.logs;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Version;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.StandardColumns;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The append-only columns of some stored items, each of which should hold its newest entry. */
public final class NewestEntries {

    private final List<LogTable> logs;
    private final List<LogMapper> mappers;
    private final Table table;
    private final Map<Integer, Row> stored;

    public NewestEntries(Layout layout, RowBuilder builder, List<Integer> ids) {
        logs = layout.versioning().logs();
        mappers = logs.stream().map(log -> new LogMapper(layout, log, builder)).toList();
        table = layout.main()
                .select(Stream.concat(
                                Stream.of(StandardColumns.SYNCED_AT),
                                logs.stream().map(LogTable::column))
                        .toList());
        stored = logs.isEmpty() ? Map.of() : builder.items().readMain(table, ids);
    }

    /** The columns that a patch has. */
    public Table table() {
        return table;
    }

    /** Empty when the item's row is right. */
    public Optional<Row> patch(int id, List<Version> versions, Instant syncedAt) {
        Row before = stored.get(id);
        if (before == null) {
            return Optional.empty();
        }
        Version last = versions.get(versions.size() - 1);
        @Nullable Object[] values = new Object[1 + logs.size()];
        values[0] = syncedAt;
        boolean differs = false;
        for (int i = 0; i < logs.size(); i++) {
            Object value = before.get(table.indexOf(logs.get(i).column()));
            // The last edit's entry came with the item.
            boolean own = value != null && last.values().get(logs.get(i).field()) != null;
            values[1 + i] = own ? value : mappers.get(i).newest(id, versions);
            differs |= !Objects.equals(value, values[1 + i]);
        }
        return differs ? Optional.of(ItemTable.withKeyOf(before, table, values)) : Optional.empty();
    }
}
