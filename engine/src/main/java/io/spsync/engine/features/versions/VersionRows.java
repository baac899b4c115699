package io.spsync.engine.features.versions;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Version;
import io.spsync.engine.features.history.HistoryMapper;
import io.spsync.engine.features.logs.LogMapper;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import java.util.ArrayList;
import java.util.List;

/** The writes that take some items' rows in the history and the logs to what their versions say. */
final class VersionRows {

    private final List<StoredVersions> parts = new ArrayList<>();
    private final List<Row> issues = new ArrayList<>();

    private boolean blanks;

    /** @param ids the items that may have rows already */
    VersionRows(Layout layout, RowBuilder builder, List<Integer> ids) {
        Table history = layout.versioning().history();
        if (history != null) {
            parts.add(new StoredVersions(
                    builder.items(), layout, history, ids, new HistoryMapper(layout, history, builder)::map));
        }
        for (LogTable log : layout.versioning().logs()) {
            parts.add(new StoredVersions(
                    builder.items(), layout, log.table(), ids, new LogMapper(layout, log, builder)::map));
        }
    }

    /** @param versions oldest first */
    void put(int id, List<Version> versions) {
        for (StoredVersions part : parts) {
            HistoryRows wanted = part.mapper.apply(id, versions);
            blanks |= part.put(wanted);
            issues.addAll(wanted.issues());
        }
    }

    /** The tables in which the item's rows are not what its versions say. */
    List<String> differing(int id, List<Version> versions) {
        return parts.stream()
                .filter(part -> !part.agrees(part.mapper.apply(id, versions)))
                .map(part -> part.table.name())
                .toList();
    }

    List<Write> writes() {
        return parts.stream().flatMap(StoredVersions::writes).toList();
    }

    List<Row> issues() {
        return issues;
    }

    /** Whether the writes take a stored value away. */
    boolean blanks() {
        return blanks;
    }
}
