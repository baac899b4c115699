package io.spsync.engine;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import java.util.List;

/**
 * A column of a {@link ModelTable}.
 *
 * @param entry all that the catalog says of it. Its target may be a table that the model leaves out.
 * @param displayName unique in its table, ignoring case
 * @param technical whether it serves joins or SPSync itself, so that a report would hide it
 * @param frozenSources in a combined table, the values of {@code sp_source_id} whose rows keep old values here, which must
 *     be shown as null
 * @param mixedUnits whether the sites of a combined table keep different currencies in it, or percentages and other
 *     numbers, so that its total means nothing
 * @param plainTextSources of a rich text in a combined table, the values of {@code sp_source_id} whose rows hold no HTML
 */
public record ModelColumn(
        CatalogColumn entry,
        String displayName,
        boolean technical,
        List<Integer> frozenSources,
        boolean mixedUnits,
        List<Integer> plainTextSources) {
    public String name() {
        return entry.column().name();
    }

    public DataType type() {
        return entry.column().type();
    }

    public boolean key() {
        return entry.key();
    }

    /** Whether a cell holds one value, and not a vector or a collection. */
    public boolean isScalar() {
        return entry.column().use() != Column.Use.VECTOR && entry.column().use() != Column.Use.STRINGS;
    }

    /** Its display name, which for a time in UTC says so, since SharePoint shows the site's time under that name. */
    public String heading() {
        boolean utc = type() == DataType.TIMESTAMP && entry.column().use() != Column.Use.LOCAL_TIME;
        return displayName + (utc ? " (UTC)" : "");
    }

    /** Its type in SharePoint, its format, its choices and the description that its owner wrote. */
    public CatalogColumn.Origin origin() {
        return entry.origin();
    }

    /** All that is known of it, in sentences. */
    public String description() {
        return entry.comment();
    }
}
