package io.spsync.engine.rows;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Makes a list's column writers, starts the rows that they fill, and collects their issues. For one thread. */
public final class RowBuilder {
    private static final int MAX_RAW_LENGTH = 4000;

    private final ItemTable items;
    private final @Nullable ListPeople people;
    private final Capabilities.ValueRules rules;
    private final @Nullable Masker masker;
    private final ToIntFunction<UUID> idOffsets;
    private final Map<Row, Row> issues = new LinkedHashMap<>();

    /** Boxed once, for all the item's rows. */
    private Long itemId = (long) ItemTable.NO_ITEM;

    private long ordinal;

    /** For the standard columns that hold no people. */
    public RowBuilder(ItemTable items, Capabilities.ValueRules rules) {
        this(items, null, rules, null, target -> 0);
    }

    /** @param idOffsets what is added to the ids of a lookup into each list */
    public RowBuilder(
            ItemTable items,
            @Nullable ListPeople people,
            Capabilities.ValueRules rules,
            @Nullable Masker masker,
            ToIntFunction<UUID> idOffsets) {
        this.idOffsets = idOffsets;
        this.masker = masker;
        this.items = items;
        this.people = people;
        this.rules = rules;
    }

    public ItemTable items() {
        return items;
    }

    public ListPeople people() {
        return requireNonNull(people);
    }

    Masker masker() {
        return requireNonNull(masker);
    }

    Capabilities.ValueRules rules() {
        return rules;
    }

    /**
     * A writer for each field, or null where it has no columns yet.
     *
     * @param owner the table of the single values, under whose name the issues of child tables are recorded too
     */
    public @Nullable ColumnWriter[] writers(Table owner, List<Layout.Field> fields) {
        @Nullable ColumnWriter[] writers = new ColumnWriter[fields.size()];
        for (int i = 0; i < writers.length; i++) {
            Layout.Field field = fields.get(i);
            writers[i] = field.columns().isEmpty() ? null : writer(owner, field);
        }
        return writers;
    }

    public ColumnWriter writer(Table owner, Layout.Field field) {
        Table holder = field.child() == null ? owner : field.child();
        ColumnKind kind = field.source().type().kind();
        return new ColumnWriter(
                        this,
                        holder,
                        field.columns().get(0).name(),
                        kind,
                        owner.name(),
                        field.issueColumn(),
                        field.masking(),
                        idOffset(field))
                .withReportColumn(field);
    }

    /** What a lookup's ids are stored with, since another list has taken the place of its target. Otherwise 0. */
    public int idOffset(Layout.Field field) {
        SourceColumn.LookupTarget lookup = field.source().lookup();
        return lookup == null ? 0 : idOffsets.applyAsInt(lookup.listId());
    }

    /** A writer of a field into a column of another name, as in a log. */
    public ColumnWriter writer(Table table, String column, Layout.Field field) {
        return new ColumnWriter(
                this,
                table,
                column,
                field.source().type().kind(),
                table.name(),
                column,
                field.masking(),
                idOffset(field));
    }

    /** A writer of the author or the editor, which are named by their standard column. */
    public ColumnWriter personWriter(Table table, String column, Layout layout, String standard) {
        return new ColumnWriter(
                this,
                table,
                column,
                ColumnKind.PERSON,
                table.name(),
                column,
                layout.masks().of(standard).orElse(null),
                0);
    }

    /** A writer of a standard column. */
    public ColumnWriter writer(Table table, String column, ColumnKind kind) {
        return new ColumnWriter(this, table, column, kind, table.name(), column, null, 0);
    }

    /** Moves on to an item, and forgets the issues so far. */
    public void startItem(int id) {
        itemId = (long) id;
        ordinal = 0;
        issues.clear();
    }

    /** The cells of another row of the item, with the key filled in. Issues now go under this ordinal. */
    public @Nullable Object[] startRow(Table table, long rowOrdinal) {
        ordinal = rowOrdinal;
        return items.newCells(table, itemId, ordinal);
    }

    /** After child rows, issues belong to the main row again. */
    void resumeMainRow() {
        ordinal = 0;
    }

    /** The item's issues. Each value has at most one: the first that was reported. */
    public List<Row> issues() {
        return issues.isEmpty() ? List.of() : List.copyOf(issues.values());
    }

    /** Records an issue of the current row. */
    public void report(String table, String column, String raw, String reason) {
        String shown = raw.isEmpty() || (people != null && people.quotesErased(raw))
                ? null
                : Texts.quoted(raw, MAX_RAW_LENGTH);
        Row issue = items.issueRow(table, itemId.intValue(), column, ordinal, shown, reason);
        issues.putIfAbsent(issue.prefix(OwnTables.ISSUES.keySize()), issue);
    }
}
