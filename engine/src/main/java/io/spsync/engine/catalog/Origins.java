package io.spsync.engine.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.CatalogColumn.Format;
import io.spsync.engine.CatalogColumn.Origin;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Masking;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the catalog says of SharePoint's columns. It never holds a formula or a default, which could quote anything. */
final class Origins {
    private static final Map<String, String> TITLES = Map.ofEntries(
            Map.entry(StandardColumns.ITEM_ID, "ID"),
            Map.entry(StandardColumns.CREATED, "Created"),
            Map.entry(StandardColumns.MODIFIED, "Modified"),
            Map.entry(StandardColumns.CREATED_LOCAL, "Created (local time)"),
            Map.entry(StandardColumns.MODIFIED_LOCAL, "Modified (local time)"),
            Map.entry(StandardColumns.AUTHOR_ID, "Created By"),
            Map.entry(StandardColumns.EDITOR_ID, "Modified By"),
            Map.entry(StandardColumns.CONTENT_TYPE, "Content Type"),
            Map.entry(StandardColumns.FILE_NAME, "Name"),
            Map.entry(StandardColumns.FILE_URL, "File Address"),
            Map.entry(StandardColumns.FILE_SIZE, "File Size"),
            Map.entry(StandardColumns.FOLDER_PATH, "Path"),
            Map.entry(HistoryColumns.VERSION, "Version"));

    private Origins() {}

    /** Of a column that SPSync adds. */
    static Origin standard(String column) {
        return Origin.named("", TITLES.getOrDefault(column, ""), "");
    }

    static Origin of(SelectedList list, SourceColumn source, String part) {
        NumberStyle style = source.style();
        SourceColumn.LookupTarget lookup = source.lookup();
        return new Origin(
                source.name(),
                source.title(),
                source.description(),
                source.typeLabel(),
                part,
                source.choices(),
                part.equals(ColumnPart.PLAIN_TEXT.childName()) ? null : format(source),
                style.places(),
                requireNonNullElse(style.locale(), ""),
                lookup == null ? "" : list.listTitles().getOrDefault(lookup.listId(), ""),
                null);
    }

    /** The mask is named only once every stored value has it. */
    static Origin masked(Origin origin, Optional<Masking> masking) {
        return masking.map(each -> each.pending() ? origin.withChoices(List.of()) : origin.masked(each.mask()))
                .orElse(origin);
    }

    private static @Nullable Format format(SourceColumn source) {
        ColumnKind kind = source.type().kind();
        return switch (kind) {
            case NUMBER -> source.style().percent() ? Format.PERCENT : Format.NUMBER;
            case CURRENCY -> Format.CURRENCY;
            case JSON -> Format.JSON;
            default -> source.richText() ? Format.RICH_TEXT : null;
        };
    }
}
