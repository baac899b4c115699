package io.spsync.sql.postgres;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.util.Locale;

/** A row must fit a page, even when each value is as large as it can be without being moved out of the row. */
final class RowSize {
    private static final int LIMIT = 8160;
    private static final int HEADER = 23;
    private static final int WORD = 8;

    private RowSize() {}

    static void check(Table table) {
        int bytes = aligned(HEADER + aligned(table.columns().size(), WORD) / WORD, WORD);
        for (Column column : table.columns()) {
            bytes = switch (PostgresArrays.isArray(column) ? DataType.TEXT : column.type()) {
                case SHORT_TEXT, TEXT -> bytes + 24;
                case INTEGER, FLOAT, TIMESTAMP -> aligned(bytes, WORD) + WORD;
                case DECIMAL -> bytes + 13;
                case BOOLEAN -> bytes + 1;
                case DATE -> aligned(bytes, 4) + 4;
                case GUID -> bytes + 16;
            };
        }
        if (bytes > LIMIT) {
            throw new Diagnosis(
                            SqlFault.TOO_WIDE,
                            String.format(
                                    Locale.ROOT, "a full row takes %,d bytes, and the limit is %,d", bytes, LIMIT))
                    .toException("create or extend " + table.name(), "PostgreSQL");
        }
    }

    private static int aligned(int bytes, int unit) {
        return (bytes + unit - 1) / unit * unit;
    }
}
