package io.spsync.engine.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Value;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.Mapping;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnWriterTest {
    private final RowBuilder builder = new RowBuilder(
            new ItemTable(null, Mapping.empty("tasks", "tasks_view")),
            new Capabilities.ValueRules(LocalDate.of(1900, 1, 1), LocalDate.of(2299, 12, 31), true));

    @Test
    void aFlawedValueIsReportedAndItsSalvageIsStored() {
        Row row = write(ColumnKind.LINK, new Value.Flawed(new Value.Link("a", null), "?", "unreadable"));

        assertThat(row).isEqualTo(Row.of(7L, 2L, "a", null));
        assertThat(builder.issues()).containsExactly(Row.of("tags", 7L, "url", 2L, "?", "unreadable"));
    }

    @Test
    void aValueWithTwoBadPartsKeepsOnlyItsFirstIssueUntilTheNextItem() {
        Row row = write(ColumnKind.LINK, new Value.Link("a\0", "b\0"));

        assertThat(row).isEqualTo(Row.of(7L, 2L, "a\uFFFD", "b\uFFFD"));
        assertThat(builder.issues()).extracting(issue -> issue.get(4)).containsExactly("a\\u0000");
        builder.startItem(8);
        assertThat(builder.issues()).isEmpty();
    }

    private Row write(ColumnKind kind, Value value) {
        List<Column> columns = ColumnPart.of(kind).stream()
                .map(part -> Column.nullable(part.childName(), part.type()))
                .toList();
        Table table = ItemTable.child("tags", columns);
        builder.startItem(7);
        Object[] cells = builder.startRow(table, 2);
        builder.writer(table, columns.get(0).name(), kind).write(value, cells);
        return Row.of(cells);
    }
}
