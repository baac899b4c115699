package io.spsync.testkit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What the contract forbids a caller to send. A breach is the caller's bug, hence no {@code SyncException}. */
record Strictness(Capabilities capabilities) {
    void checkNames(Table table) {
        List<String> names = table.columnNames();
        checkName(table.name());
        names.forEach(this::checkName);
        for (Column column : table.columns()) {
            require(column.dimensions() <= capabilities.search().maxDimensions(), "Too many dimensions in ", column);
            require(column.use() != Column.Use.STRINGS || capabilities.search().strings(), "A collection: ", column);
        }
        require(new HashSet<>(names).size() == names.size(), "A column stands twice in ", table.name());
        require(names.size() <= capabilities.names().maxColumns(), "Too many columns in ", table.name());
    }

    /** For whole rows, keys and key prefixes alike. */
    void checkRows(Table table, List<Row> rows) {
        Set<Row> keys = new HashSet<>();
        for (Row row : rows) {
            require(row.size() > 0 && row.size() == rows.get(0).size(), "Rows of unlike length for ", table.name());
            require(keys.add(row.prefix(Math.min(row.size(), table.keySize()))), "A key stands twice: ", row);
            for (int i = 0; i < row.size(); i++) {
                Object value = row.get(i);
                if (value == null ? i < table.keySize() : !fits(table.columns().get(i), value)) {
                    throw new IllegalArgumentException(table.name() + " cannot hold " + value + " in "
                            + table.columns().get(i));
                }
            }
        }
    }

    void checkStateKey(String key) {
        require(
                key.length() <= DataType.SHORT_TEXT_LENGTH && isAscii(key) && !key.endsWith(" "),
                "Bad state key ",
                key);
    }

    private void checkName(String name) {
        require(
                isText(name)
                        && name.getBytes(UTF_8).length <= capabilities.names().maxBytes(),
                "Bad name ",
                name);
        require(capabilities.names().anyScript() || isAscii(name), "A name beyond ASCII: ", name);
    }

    private boolean fits(Column column, Object value) {
        return switch (column.use()) {
            case VALUE, LABEL, ID, LOCAL_TIME -> fits(column.type(), value);
            case STRINGS ->
                value instanceof List<?> all
                        && !all.isEmpty()
                        && Set.copyOf(all).size() == all.size()
                        && all.stream().allMatch(one -> fits(column.type(), one));
            case VECTOR -> value instanceof Embedding vector && vector.dimensions() == column.dimensions();
        };
    }

    private boolean fits(DataType type, Object value) {
        return switch (type) {
            case SHORT_TEXT ->
                value instanceof String text && isText(text) && text.length() <= DataType.SHORT_TEXT_LENGTH;
            case TEXT -> value instanceof String text && isText(text);
            case INTEGER -> value instanceof Long;
            case FLOAT -> value instanceof Double number && Double.isFinite(number);
            case DECIMAL ->
                value instanceof BigDecimal decimal
                        && decimal.scale() == DataType.DECIMAL_SCALE
                        && decimal.precision() <= DataType.DECIMAL_DIGITS;
            case BOOLEAN -> value instanceof Boolean;
            case DATE -> value instanceof LocalDate day && inRange(day);
            case TIMESTAMP ->
                value instanceof Instant instant
                        && instant.equals(Instant.ofEpochMilli(instant.toEpochMilli()))
                        && inRange(LocalDate.ofInstant(instant, ZoneOffset.UTC));
            case GUID -> value instanceof UUID;
        };
    }

    private boolean inRange(LocalDate day) {
        return !day.isBefore(capabilities.values().firstDay())
                && !day.isAfter(capabilities.values().lastDay());
    }

    private static boolean isText(String text) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                return false;
            }
            i += Character.charCount(point);
        }
        return !text.isEmpty();
    }

    private static boolean isAscii(String text) {
        return text.chars().allMatch(c -> c < 128);
    }

    private static void require(boolean holds, String breach, Object subject) {
        if (!holds) {
            throw new IllegalArgumentException(breach + subject);
        }
    }
}
