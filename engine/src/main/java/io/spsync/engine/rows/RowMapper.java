package io.spsync.engine.rows;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Item;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import io.spsync.core.source.Version;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.StandardColumns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns items into rows. For one thread. */
public final class RowMapper {

    private final SourceList list;
    private final Layout layout;
    private final ListPeople people;
    private final ValueFitter cleaner;

    // Where the value being cleaned belongs, for the issue that it may raise.
    private String table = "";
    private long itemId;
    private String column = "";
    private long ordinal;
    private List<Row> issues = List.of();

    public RowMapper(SourceList list, Layout layout, ListPeople people, Capabilities.ValueRules rules) {
        this.list = list;
        this.layout = layout;
        this.people = people;
        this.cleaner = new ValueFitter(rules, this::complain);
    }

    public ItemRows map(Item item, Instant syncedAt) {
        Long id = (long) item.id();
        begin(layout.main(), id);
        @Nullable Object[] row = new Object[layout.main().columns().size()];
        int at = standard(item, id, syncedAt, row);
        List<List<Row>> children = new ArrayList<>(layout.children().size());
        List<Layout.Field> fields = layout.fields();
        for (int i = 0; i < fields.size(); i++) {
            Layout.Field field = fields.get(i);
            Value value = item.values().get(i);
            if (field.child() != null) {
                children.add(childRows(id, field, field.child(), value));
            } else if (!field.columns().isEmpty()) {
                about(field.columns().get(0).name(), 0);
                put(value, field, row, at);
                at += field.columns().size();
            }
        }
        return new ItemRows(item.id(), Row.of(row), children, issues);
    }

    /** @param versions oldest first */
    public HistoryRows map(int item, List<Version> versions) {
        Table history = requireNonNull(layout.history());
        begin(history, item);
        List<SourceColumn> sources = layout.sources();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < versions.size(); i++) {
            Instant replaced = i + 1 < versions.size() ? versions.get(i + 1).saved() : null;
            rows.add(versionRow(
                    people.meet(versions.get(i), sources),
                    replaced,
                    history.columns().size()));
        }
        return new HistoryRows(item, rows, issues);
    }

    private Row versionRow(Version version, @Nullable Instant replaced, int width) {
        @Nullable Object[] row = new Object[width];
        int at = 0;
        row[at++] = itemId;
        row[at++] = version.number();
        row[at++] = version.label();
        about(HistoryColumns.VALID_FROM, version.number());
        row[at++] = cleaner.moment(version.saved());
        if (version.saved() == null) {
            complain("", "SharePoint gave no time, or one shifted by a zone that only the site's time_zone can tell");
        }
        about(HistoryColumns.VALID_TO, version.number());
        row[at++] = cleaner.moment(replaced);
        Value.PersonRef editor = version.editor();
        row[at++] = editor.id() == 0 ? null : people.idOf(editor);
        if (editor.id() == 0 && editor.displayName() != null) {
            about(StandardColumns.EDITOR_ID, version.number());
            complain(editor.displayName(), "came without an id");
        }
        for (int i = 0; i < layout.fields().size(); i++) {
            Layout.Field field = layout.fields().get(i);
            if (field.child() == null && !field.columns().isEmpty()) {
                about(field.columns().get(0).name(), version.number());
                put(version.values().get(i), field, row, at);
                at += field.columns().size();
            }
        }
        if (layout.versioning().approvals()) {
            row[at] = version.approved();
        }
        return Row.of(row);
    }

    private void begin(Table of, long id) {
        table = of.name();
        itemId = id;
        issues = List.of();
    }

    private int standard(Item item, Long id, Instant syncedAt, @Nullable Object[] row) {
        int at = 0;
        row[at++] = id;
        row[at++] = list.id();
        row[at++] = list.site().collectionId();
        row[at] = text(item.etag(), at++);
        row[at] = cleanerFor(at++).moment(item.created());
        row[at] = cleanerFor(at++).moment(item.modified());
        row[at++] = item.author() == null ? null : people.idOf(item.author());
        row[at++] = item.editor() == null ? null : people.idOf(item.editor());
        row[at] = text(item.contentType(), at++);
        row[at++] = null;
        row[at++] = syncedAt;
        Item.Location location = item.location();
        if (location != null && list.library()) {
            Item.File file = item.file();
            row[at] = text(file == null ? null : location.name(), at++);
            row[at] = text(file == null ? null : file.url(), at++);
            row[at++] = file == null ? null : file.size();
            row[at] = text(file == null ? null : file.hash(), at++);
            row[at] = text(location.folderPath(), at++);
        }
        return at;
    }

    private List<Row> childRows(Long id, Layout.Field field, Table child, @Nullable Value value) {
        if (!(value instanceof Value.Many many)) {
            return List.of();
        }
        List<Row> rows = new ArrayList<>(many.elements().size());
        for (Value element : many.elements()) {
            about(child.name(), rows.size());
            @Nullable Object[] row = new Object[child.columns().size()];
            row[0] = id;
            row[1] = ordinal;
            put(element, field, row, child.keySize());
            rows.add(Row.of(row));
        }
        return rows;
    }

    private void put(@Nullable Value value, Layout.Field field, @Nullable Object[] row, int at) {
        if (value == null) {
            return;
        }
        if (value instanceof Value.Text text) {
            row[at] = cleaner.text(text.text(), field.columns().get(0).type());
        } else if (value instanceof Value.Real real) {
            row[at] = cleaner.number(real.number());
        } else if (value instanceof Value.Money money) {
            row[at] = cleaner.money(money.amount());
        } else if (value instanceof Value.Flag flag) {
            row[at] = flag.set();
        } else if (value instanceof Value.Day day) {
            row[at] = cleaner.day(day.date());
        } else if (value instanceof Value.Moment moment) {
            row[at] = cleaner.moment(moment.instant());
        } else if (value instanceof Value.PersonRef person) {
            row[at] = people.idOf(person);
        } else if (value instanceof Value.Lookup lookup) {
            row[at] = (long) lookup.id();
            row[at + 1] = cleaner.text(lookup.text(), DataType.TEXT);
        } else {
            putRare(value, field, row, at);
        }
    }

    private void putRare(Value value, Layout.Field field, @Nullable Object[] row, int at) {
        if (value instanceof Value.Json json) {
            row[at] = cleaner.json(json.json());
        } else if (value instanceof Value.Link link) {
            row[at] = cleaner.text(link.url(), DataType.TEXT);
            row[at + 1] = cleaner.text(link.description(), DataType.TEXT);
        } else if (value instanceof Value.Place place) {
            row[at] = cleaner.json(place.json());
            row[at + 1] = cleaner.number(place.latitude());
            row[at + 2] = cleaner.number(place.longitude());
        } else if (value instanceof Value.Term term) {
            row[at] = cleaner.text(term.label(), DataType.TEXT);
            row[at + 1] = term.id();
        } else if (value instanceof Value.Flawed flawed) {
            complain(flawed.raw(), flawed.reason());
            put(flawed.salvage(), field, row, at);
        } else {
            throw new IllegalArgumentException("A column of one value got " + value.getClass());
        }
    }

    private @Nullable String text(@Nullable String text, int at) {
        return cleanerFor(at).text(text, layout.main().columns().get(at).type());
    }

    private ValueFitter cleanerFor(int at) {
        about(layout.main().columns().get(at).name(), 0);
        return cleaner;
    }

    private void about(String newColumn, long newOrdinal) {
        column = newColumn;
        ordinal = newOrdinal;
    }

    private void complain(String raw, String reason) {
        Row issue = OwnTables.issue(table, itemId, column, ordinal, raw, reason);
        Row key = issue.prefix(OwnTables.ISSUES.keySize());
        if (issues.stream().noneMatch(earlier -> earlier.prefix(key.size()).equals(key))) {
            issues = Stream.concat(issues.stream(), Stream.of(issue)).toList();
        }
    }
}
