package io.spsync.engine.select;

import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.SourceColumn;
import org.jspecify.annotations.Nullable;

/**
 * A text that two columns share only if they are equal. The record's own {@code toString} and {@code equals} would do,
 * but the JVM links them at first use, which is a noticeable part of an idle run.
 */
final class ColumnText {
    private final StringBuilder text = new StringBuilder(256);

    private ColumnText() {}

    static String of(SourceColumn column) {
        return new ColumnText().addColumn(column).text.toString();
    }

    private ColumnText addColumn(SourceColumn column) {
        NumberStyle style = column.style();
        add(column.id()).add(column.name()).add(column.title()).add(column.description());
        add(column.type().kind()).add(column.type().multiple()).add(column.typeLabel());
        add(column.role()).add(column.inferred()).add(column.formula());
        add(style.percent()).add(style.places()).add(style.locale());
        add(column.choices().size());
        column.choices().forEach(this::add);
        SourceColumn.LookupTarget lookup = column.lookup();
        if (lookup == null) {
            return this;
        }
        add(lookup.listId()).add(lookup.column()).add(lookup.primary()).add(lookup.withText());
        return lookup.shown() == null ? this : addColumn(lookup.shown());
    }

    private ColumnText add(@Nullable Object value) {
        if (value != null) {
            String part = value.toString();
            text.append(part.length()).append(':').append(part);
        }
        text.append(';');
        return this;
    }
}
