package io.spsync.sql.postgres;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import java.util.List;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/** One column of many rows, as a binary array parameter. The driver takes raw bytes only from a {@link PGobject}. */
final class ColumnArray extends PGobject implements PGBinaryObject {
    private final BinaryBuffer buffer;

    ColumnArray(List<Row> rows, int index, Column column) {
        boolean asText = PostgresArrays.isArray(column);
        DataType dataType = asText ? DataType.TEXT : column.type();
        PostgresType postgres = asText ? PostgresType.of(dataType) : PostgresType.of(column);
        setType(postgres.arrayName());
        buffer = new BinaryBuffer(64 + 12 * rows.size());
        // Dimensions, "may hold nulls", element type, length, first index.
        buffer.room(20)
                .putInt(1)
                .putInt(1)
                .putInt(postgres.oid())
                .putInt(rows.size())
                .putInt(1);
        for (Row row : rows) {
            buffer.field(dataType, asText ? PostgresArrays.text(row.get(index)) : row.get(index));
        }
    }

    @Override
    public int lengthInBytes() {
        return buffer.size();
    }

    @Override
    public void toBytes(byte[] target, int offset) {
        System.arraycopy(buffer.bytes(), 0, target, offset, buffer.size());
    }

    @Override
    public void setByteValue(byte[] value, int offset) {
        throw new UnsupportedOperationException("Only sent, never received");
    }
}
