package io.spsync.engine.rows;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Value;
import io.spsync.engine.RichText;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.Masking;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one path from a source's value to a row's cells: it converts or masks the value, fits it to the destination, and reports
 * what had to change. A rule about a column's values belongs here. Writing a sound value allocates only its cells.
 */
public final class ColumnWriter {
    private static final Object[] NO_CELLS = {};

    private final RowBuilder rows;
    private final String table;
    private final String issueColumn;
    private final ColumnKind kind;
    private final int at;
    private final DataType type;
    private final ValueFitter fitter;
    private final @Nullable Masking masking;
    private final long idOffset;

    /** Makes the cell after the first from the value, for a local time or a plain text. */
    private @Nullable Function<Value, @Nullable Object> forReports;

    /** @param column the first of the columns that a value fills */
    ColumnWriter(
            RowBuilder rows,
            Table holder,
            String column,
            ColumnKind kind,
            String table,
            String issueColumn,
            @Nullable Masking masking,
            long idOffset) {
        this.idOffset = idOffset;
        this.masking = masking;
        this.rows = rows;
        this.table = table;
        this.issueColumn = issueColumn;
        this.kind = kind;
        this.at = holder.indexOf(column);
        this.type = holder.columns().get(at).type();
        this.fitter = new ValueFitter(rows.rules(), this::report);
    }

    /** Has it fill the field's local time or plain text too. That of a masked column stays empty. */
    ColumnWriter withReportColumn(Layout.Field field) {
        ZoneId zone = field.zone();
        if (!field.mapped().hasReportColumn() || masking != null) {
            return this;
        }
        if (kind == ColumnKind.DATE_TIME) {
            forReports = value -> local(((Value.Moment) value).instant(), requireNonNull(zone));
        } else if (field.source().richText()) {
            forReports = value -> cell(RichText.plain(((Value.Text) value).text()));
        } else {
            forReports = value -> convert(value, NO_CELLS);
        }
        return this;
    }

    /** @param value a single value of the column's kind, or a flawed one */
    public void write(@Nullable Value value, @Nullable Object[] cells) {
        if (value instanceof Value.Flawed flawed) {
            report(flawed.raw(), flawed.reason());
            write(flawed.salvage(), cells);
        } else if (value != null) {
            cells[at] = masking == null ? convert(value, cells) : mask(value, masking, cells);
            if (forReports != null && cells[at] != null) {
                cells[at + 1] = forReports.apply(value);
            }
        }
    }

    /** For a standard column, whose text does not come wrapped in a value. */
    public void writeText(@Nullable String text, @Nullable Object[] cells) {
        cells[at] = cell(text);
    }

    /** The same, for a caller that patches a stored row or fills an array. */
    public @Nullable String cell(@Nullable String text) {
        return fitter.text(text, type);
    }

    public void writeSize(@Nullable Long bytes, @Nullable Object[] cells) {
        cells[at] = bytes;
    }

    public void writeTime(@Nullable Instant time, @Nullable Object[] cells) {
        cells[at] = fitter.moment(time);
    }

    public void writeLocal(@Nullable Instant time, ZoneId zone, @Nullable Object[] cells) {
        cells[at] = time == null ? null : local(time, zone);
    }

    /** When a version was saved. Unlike other times, it should never be missing. */
    public void writeSaved(@Nullable Instant saved, @Nullable Object[] cells) {
        if (saved == null) {
            report("", "SharePoint gave no time, or one shifted by a zone that only the site's time_zone can tell");
        }
        writeTime(saved, cells);
    }

    /** Who saved a version, which SharePoint may give by name alone. */
    public void writeEditor(Value.PersonRef editor, @Nullable Object[] cells) {
        if (editor.id() != 0) {
            write(editor, cells);
        } else if (editor.displayName() != null) {
            report(editor.displayName(), "came without an id");
        }
    }

    /** Returns the first cell and fills any others. There is no default, so a new kind must be handled to compile. */
    private @Nullable Object convert(Value value, @Nullable Object[] cells) {
        return switch (kind) {
            case SHORT_TEXT, TEXT -> cell(((Value.Text) value).text());
            case JSON -> fitter.json(((Value.Json) value).json());
            case NUMBER -> fitter.number(((Value.Real) value).number());
            case CURRENCY -> fitter.money(((Value.Money) value).amount());
            case BOOLEAN -> ((Value.Flag) value).set();
            case DATE -> fitter.day(((Value.Day) value).date());
            case DATE_TIME -> fitter.moment(((Value.Moment) value).instant());
            case PERSON -> rows.people().idOf((Value.PersonRef) value);
            case LOOKUP -> {
                Value.Lookup lookup = (Value.Lookup) value;
                cells[at + 1] = fitter.text(rows.people().textOf(lookup), DataType.TEXT);
                yield lookup.id() + idOffset;
            }
            case LINK -> {
                Value.Link link = (Value.Link) value;
                String url = fitter.text(link.url(), type);
                cells[at + 1] = fitter.text(link.description(), DataType.TEXT);
                yield url;
            }
            case LOCATION -> {
                Value.Place place = (Value.Place) value;
                String json = fitter.json(place.json());
                cells[at + 1] = fitter.number(place.latitude());
                cells[at + 2] = fitter.number(place.longitude());
                yield json;
            }
            case TERM -> {
                Value.Term term = (Value.Term) value;
                cells[at + 1] = term.id();
                yield fitter.text(term.label(), type);
            }
            case UNTYPED -> throw new IllegalStateException("An untyped column has no cells to write");
        };
    }

    /** Like {@link #convert}. The whole value is masked before it is fitted, so a hash is the same on every destination. */
    private @Nullable Object mask(Value value, Masking rule, @Nullable Object[] cells) {
        return switch (kind) {
            case SHORT_TEXT, TEXT -> masked(rule, ((Value.Text) value).text(), type);
            case JSON -> masked(rule, Texts.cleanJson(((Value.Json) value).json()), type);
            case NUMBER -> masked(rule, ((Value.Real) value).number(), type);
            case CURRENCY -> masked(rule, ((Value.Money) value).amount(), type);
            case BOOLEAN -> masked(rule, ((Value.Flag) value).set(), type);
            case DATE -> masked(rule, ((Value.Day) value).date(), type);
            case DATE_TIME -> masked(rule, ((Value.Moment) value).instant(), type);
            case PERSON -> rows.people().pseudonymOf((Value.PersonRef) value);
            case LOOKUP -> {
                Value.Lookup lookup = (Value.Lookup) value;
                cells[at + 1] = masked(rule, rows.people().textOf(lookup), DataType.TEXT);
                yield rule.own() ? null : Long.valueOf(lookup.id() + idOffset);
            }
            case LINK -> {
                Value.Link link = (Value.Link) value;
                cells[at + 1] = masked(rule, link.description(), DataType.TEXT);
                yield masked(rule, link.url(), type);
            }
            case LOCATION -> masked(rule, Texts.cleanJson(((Value.Place) value).json()), type);
            case TERM -> {
                Value.Term term = (Value.Term) value;
                cells[at + 1] = masked(rule, term.id(), DataType.GUID);
                yield masked(rule, term.label(), type);
            }
            case UNTYPED -> throw new IllegalStateException("An untyped column has no cells to write");
        };
    }

    private @Nullable Object masked(Masking rule, @Nullable Object clear, DataType cellType) {
        Object masked = rows.masker().apply(rule.mask(), clear, cellType);
        if (masked instanceof LocalDate day) {
            return fitter.day(day);
        }
        return masked instanceof Instant instant ? fitter.moment(instant) : masked;
    }

    /** The time on the zone's clocks, carried as if it were UTC. */
    private @Nullable Instant local(Instant time, ZoneId zone) {
        return fitter.moment(time.plusSeconds(zone.getRules().getOffset(time).getTotalSeconds()));
    }

    private void report(String raw, String reason) {
        rows.report(table, issueColumn, masking == null ? raw : "", reason);
    }
}
