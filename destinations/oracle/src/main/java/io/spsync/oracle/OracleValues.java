package io.spsync.oracle;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import oracle.jdbc.OracleTypes;
import org.jspecify.annotations.Nullable;

/**
 * How each type is declared, sent and read. Days and times travel as text in a stated form, so that no zone, calendar
 * or language setting of either side has a say.
 */
enum OracleValues {
    /** The database's character set is AL32UTF8. */
    UNICODE("VARCHAR2(%s CHAR)", "CLOB", Types.VARCHAR),
    /** It is another, so text goes into the national character set, which is always Unicode. */
    NATIONAL("NVARCHAR2(%s)", "NCLOB", Types.NVARCHAR);

    private static final String DAY_FORM = "'YYYY-MM-DD'";
    private static final String TIME_FORM = "'YYYY-MM-DD HH24:MI:SS.FF3'";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** So many characters always fit the 4,000 bytes of a VARCHAR2. */
    private static final int INDEXED_TEXT_LENGTH = 1000;

    private final String boundedText;
    private final String longText;
    private final int textType;

    OracleValues(String boundedText, String longText, int textType) {
        this.boundedText = boundedText;
        this.longText = longText;
        this.textType = textType;
    }

    String typeName(DataType type) {
        return switch (type) {
            case SHORT_TEXT -> boundedText.formatted(DataType.SHORT_TEXT_LENGTH);
            case TEXT -> longText;
            case INTEGER -> "NUMBER(19)";
            case FLOAT -> "BINARY_DOUBLE";
            case DECIMAL -> "NUMBER(19,4)";
            case BOOLEAN -> "NUMBER(1)";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP(3)";
            case GUID -> "VARCHAR2(36)";
        };
    }

    /** A LOB cannot be indexed. */
    String indexedTypeName(DataType type) {
        return type == DataType.TEXT ? boundedText.formatted(INDEXED_TEXT_LENGTH) : typeName(type);
    }

    /** What stands for a value in a statement. */
    static String marker(Column column) {
        return switch (column.type()) {
            case DATE -> "TO_DATE(?, " + DAY_FORM + ")";
            case TIMESTAMP -> "TO_TIMESTAMP(?, " + TIME_FORM + ")";
            case SHORT_TEXT, TEXT, INTEGER, FLOAT, DECIMAL, BOOLEAN, GUID -> "?";
        };
    }

    static String selected(String column, DataType type) {
        return switch (type) {
            case DATE -> "TO_CHAR(" + column + ", " + DAY_FORM + ")";
            case TIMESTAMP -> "TO_CHAR(" + column + ", " + TIME_FORM + ")";
            case SHORT_TEXT, TEXT, INTEGER, FLOAT, DECIMAL, BOOLEAN, GUID -> column;
        };
    }

    void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof String text && this == NATIONAL) {
            statement.setNString(index, text);
        } else if (value instanceof Long number) {
            statement.setLong(index, number);
        } else if (value instanceof Double) {
            // As a NUMBER it would be rounded, and would end at 1e126.
            statement.setObject(index, value, OracleTypes.BINARY_DOUBLE);
        } else if (value instanceof BigDecimal decimal) {
            statement.setBigDecimal(index, decimal);
        } else if (value instanceof Boolean flag) {
            statement.setLong(index, flag ? 1 : 0);
        } else {
            statement.setString(index, value instanceof Instant instant ? TIME.format(instant) : value.toString());
        }
    }

    /** In the type of the column's other values, since a change of type ends an array bind. */
    void bindNull(PreparedStatement statement, int index, DataType type) throws SQLException {
        statement.setNull(
                index,
                switch (type) {
                    case SHORT_TEXT, TEXT -> textType;
                    case INTEGER, DECIMAL, BOOLEAN -> Types.NUMERIC;
                    case FLOAT -> OracleTypes.BINARY_DOUBLE;
                    case DATE, TIMESTAMP, GUID -> Types.VARCHAR;
                });
    }

    static @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        return switch (type) {
            case SHORT_TEXT, TEXT -> result.getString(index);
            case FLOAT -> {
                double number = result.getDouble(index);
                yield result.wasNull() ? null : number;
            }
            case INTEGER -> convert(result.getBigDecimal(index), BigDecimal::longValue);
            // A NUMBER keeps no trailing zeros.
            case DECIMAL ->
                convert(
                        result.getBigDecimal(index),
                        number -> number.setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_EVEN));
            case BOOLEAN -> convert(result.getBigDecimal(index), Malformed::flag);
            case DATE -> convert(result.getString(index), LocalDate::parse);
            case TIMESTAMP -> convert(result.getString(index), text -> TIME.parse(text, Instant::from));
            case GUID -> convert(result.getString(index), Malformed::guid);
        };
    }

    private static <T> @Nullable Object convert(@Nullable T stored, Function<T, @Nullable Object> conversion) {
        return stored == null ? null : conversion.apply(stored);
    }
}
