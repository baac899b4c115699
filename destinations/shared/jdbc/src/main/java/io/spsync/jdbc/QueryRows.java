package io.spsync.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a guarded query, as far as its limits allow. */
public final class QueryRows {
    private static final int BYTES_AROUND_A_CELL = 3;

    private final QueryLimits limits;
    private final List<String> columns = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Set<String> cut = new LinkedHashSet<>();
    private long bytes;
    private boolean full;

    public QueryRows(QueryLimits limits) {
        this.limits = limits;
    }

    /** Returns whether there were rows, and room for all of them. */
    public boolean add(ResultSet result) throws SQLException {
        ResultSetMetaData shape = result.getMetaData();
        for (int i = columns.size() + 1; i <= shape.getColumnCount(); i++) {
            columns.add(shortened(shape.getColumnLabel(i), 200));
        }
        int before = rows.size();
        while (!full && result.next()) {
            if (rows.size() == limits.rows()) {
                stop(limits.rows() + " rows");
            } else {
                addRow(result);
            }
        }
        return !full && rows.size() > before;
    }

    public QueryResult result(List<String> warnings) {
        return new QueryResult(columns, rows, List.copyOf(cut), warnings);
    }

    /** At most that many characters, and never half of a pair. */
    static String shortened(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "…";
    }

    private void addRow(ResultSet result) throws SQLException {
        List<@Nullable Object> row = new ArrayList<>();
        for (int i = 1; i <= columns.size(); i++) {
            Object value = cell(result, i);
            bytes += String.valueOf(value).getBytes(UTF_8).length + BYTES_AROUND_A_CELL;
            if (bytes > limits.bytes()) {
                stop(limits.bytes() + " bytes");
                return;
            }
            row.add(value);
        }
        rows.add(row);
    }

    private void stop(String limit) {
        full = true;
        cut.add("The result was cut at the limit of " + limit + ", so it has more rows than these " + rows.size()
                + ". Count and sum in SQL, or page with ORDER BY, LIMIT and OFFSET.");
    }

    private @Nullable Object cell(ResultSet result, int index) throws SQLException {
        Object value = result.getObject(index);
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number;
        }
        String text;
        if (value instanceof OffsetDateTime time) {
            text = time.toInstant().toString();
        } else if (value instanceof Timestamp) {
            // Read in this machine's zone, a time in the hour that its clocks skip would move.
            Instant time = result.getTimestamp(
                            index, Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT))
                    .toInstant();
            boolean zoned = "timestamptz".equals(result.getMetaData().getColumnTypeName(index));
            text = zoned ? time.toString() : time.toString().replace("Z", "");
        } else if (value instanceof byte[] binary) {
            text = HexFormat.of().formatHex(binary, 0, Math.min(binary.length, limits.cellCharacters()));
        } else {
            text = value instanceof String string ? string : String.valueOf(result.getString(index));
        }
        if (text.length() > limits.cellCharacters()) {
            cut.add("Values longer than " + limits.cellCharacters() + " characters were cut, and end in \"…\"."
                    + " Read the rest with substr.");
        }
        return shortened(text, limits.cellCharacters());
    }
}
