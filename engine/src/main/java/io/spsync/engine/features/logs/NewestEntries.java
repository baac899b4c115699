package io.spsync.engine.features.logs;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Version;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.StandardColumns;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The append-only columns of some stored items, each of which should hold its newest entry. */
public final class NewestEntries {
    private static final int FIRST_LOG = 2;

    private final List<LogTable> logs;
    private final LogMapper mapper;
    private final Table table;
    private final Map<Integer, Row> stored = new HashMap<>();

    public NewestEntries(Destination destination, Layout layout, ListPeople people, List<Integer> ids) {
        logs = layout.versioning().logs();
        mapper = new LogMapper(layout, people, destination.capabilities().values());
        table = layout.main()
                .select(Stream.concat(
                                Stream.of(StandardColumns.SYNCED_AT),
                                logs.stream().map(LogTable::column))
                        .toList());
        if (!logs.isEmpty() && !ids.isEmpty()) {
            destination.read(table, Keys.of(ids)).forEach(row -> stored.put(Keys.idOf(row), row));
        }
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
        @Nullable Object[] row = new Object[before.size()];
        row[0] = (long) id;
        row[1] = syncedAt;
        boolean differs = false;
        for (int i = 0; i < logs.size(); i++) {
            Object value = before.get(FIRST_LOG + i);
            // The last edit's entry came with the item.
            boolean own = value != null && last.values().get(logs.get(i).field()) != null;
            row[FIRST_LOG + i] = own ? value : mapper.newest(logs.get(i), versions);
            differs |= !Objects.equals(value, row[FIRST_LOG + i]);
        }
        return differs ? Optional.of(Row.of(row)) : Optional.empty();
    }
}
