package io.spsync.engine.features.logs;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.source.Value;
import io.spsync.core.source.Version;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.rows.ValueFitter;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.StandardColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns an item's versions into the entries of an append-only column. */
public record LogMapper(Layout layout, ListPeople people, Capabilities.ValueRules rules) {
    /** @param versions oldest first */
    public HistoryRows map(LogTable log, int item, List<Version> versions) {
        List<Row> rows = new ArrayList<>();
        Map<Row, Row> issues = new LinkedHashMap<>();
        for (Version version : versions) {
            Value entry = version.values().get(log.field());
            if (entry != null) {
                rows.add(row(log, item, version, entry, issues));
            }
        }
        return new HistoryRows(item, rows, List.copyOf(issues.values()));
    }

    /** The value of the list's own column. Every reader of the item sees that, so it never comes from a hidden draft. */
    @Nullable
    String newest(LogTable log, List<Version> versions) {
        Value newest = null;
        for (Version version : versions) {
            boolean published = version.minor() == 0
                    && (version.approved() || !layout.versioning().moderated());
            Value entry = version.values().get(log.field());
            if (entry != null && (published || !layout.versioning().hidesDrafts())) {
                newest = entry;
            }
        }
        // What is wrong with it is an issue of its row in the log.
        return text(newest, (raw, reason) -> {});
    }

    private Row row(LogTable log, long item, Version version, Value entry, Map<Row, Row> issues) {
        Function<String, ValueFitter.Complaints> about = column -> (raw, reason) -> {
            Row issue = OwnTables.issue(log.table().name(), item, column, version.number(), raw, reason);
            issues.putIfAbsent(issue.prefix(OwnTables.ISSUES.keySize()), issue);
        };
        if (version.saved() == null && !layout.omits(HistoryColumns.VALID_FROM)) {
            about.apply(LogTable.ADDED_AT)
                    .add(
                            "",
                            "SharePoint gave no time, or one shifted by a zone that only the site's time_zone can tell");
        }
        @Nullable
        Object[] row = {
            item,
            version.number(),
            text(entry, about.apply(LogTable.VALUE)),
            user(version, about.apply(LogTable.USER_ID)),
            new ValueFitter(rules, about.apply(LogTable.ADDED_AT)).moment(version.saved()),
            version.approved()
        };
        return Row.of(Arrays.copyOf(row, log.table().columns().size()));
    }

    private @Nullable String text(@Nullable Value entry, ValueFitter.Complaints complaints) {
        if (entry instanceof Value.Flawed flawed) {
            complaints.add(flawed.raw(), flawed.reason());
            return text(flawed.salvage(), complaints);
        }
        return entry instanceof Value.Text text
                ? new ValueFitter(rules, complaints).text(text.text(), DataType.TEXT)
                : null;
    }

    private @Nullable UUID user(Version version, ValueFitter.Complaints complaints) {
        if (layout.omits(StandardColumns.EDITOR_ID)) {
            return null;
        }
        Value.PersonRef editor = people.meetEditor(version);
        if (editor.id() == 0 && editor.displayName() != null) {
            complaints.add(editor.displayName(), "came without an id");
        }
        return editor.id() == 0 ? null : people.idOf(editor);
    }
}
