package io.spsync.lake.table;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Each type's form in Parquet. Reading also takes the forms that Spark and others use when they compact a table. */
final class ParquetValues {
    /** Without Hadoop's defaults, which are slow to load and concern only its file systems. */
    static final ParquetConfiguration NO_SETTINGS = new HadoopParquetConfiguration(new Configuration(false));

    /** The fewest that hold the digits, which is the length that Iceberg demands. */
    private static final int DECIMAL_BYTES = 9;

    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private ParquetValues() {}

    static MessageType schema(TableShape shape) {
        List<Type> fields = new ArrayList<>();
        for (Column column : shape.table().columns()) {
            boolean key = fields.size() < shape.table().keySize();
            PrimitiveType field = field(column.type(), key ? Type.Repetition.REQUIRED : Type.Repetition.OPTIONAL)
                    .named(column.name());
            Integer id = shape.fieldIds().get(column.name());
            fields.add(id == null ? field : field.withId(id));
        }
        return new MessageType("table", fields);
    }

    static void write(DataType type, Object value, RecordConsumer out) {
        switch (type) {
            case SHORT_TEXT, TEXT, GUID ->
                out.addBinary(Binary.fromConstantByteArray(value.toString().getBytes(StandardCharsets.UTF_8)));
            case INTEGER -> out.addLong((Long) value);
            case FLOAT -> out.addDouble((Double) value);
            case DECIMAL -> out.addBinary(fixed((BigDecimal) value));
            case BOOLEAN -> out.addBoolean((Boolean) value);
            case DATE -> out.addInteger(Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIMESTAMP -> out.addLong(micros((Instant) value));
        }
    }

    static Function<ColumnReader, Object> reading(DataType type, PrimitiveType stored) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> ParquetValues::text;
            case GUID -> column -> Malformed.guid(text(column));
            case INTEGER -> ColumnReader::getLong;
            case FLOAT -> ColumnReader::getDouble;
            case DECIMAL ->
                column -> new BigDecimal(new BigInteger(column.getBinary().getBytes()), DataType.DECIMAL_SCALE);
            case BOOLEAN -> ColumnReader::getBoolean;
            case DATE -> column -> LocalDate.ofEpochDay(column.getInteger());
            case TIMESTAMP -> timestamps(stored);
        };
    }

    private static Types.PrimitiveBuilder<PrimitiveType> field(DataType type, Type.Repetition repetition) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> Types.primitive(BINARY, repetition).as(LogicalTypeAnnotation.stringType());
            case INTEGER -> Types.primitive(INT64, repetition);
            case FLOAT -> Types.primitive(DOUBLE, repetition);
            case DECIMAL ->
                Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(DataType.DECIMAL_SCALE, DataType.DECIMAL_DIGITS));
            case BOOLEAN -> Types.primitive(BOOLEAN, repetition);
            case DATE -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP ->
                Types.primitive(INT64, repetition).as(LogicalTypeAnnotation.timestampType(true, TimeUnit.MICROS));
        };
    }

    private static String text(ColumnReader column) {
        return column.getBinary().toStringUsingUTF8();
    }

    private static Binary fixed(BigDecimal value) {
        byte[] digits = value.setScale(DataType.DECIMAL_SCALE).unscaledValue().toByteArray();
        byte[] padded = new byte[DECIMAL_BYTES];
        Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, DECIMAL_BYTES - digits.length, digits.length);
        return Binary.fromConstantByteArray(padded);
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }

    private static Function<ColumnReader, Object> timestamps(PrimitiveType stored) {
        if (stored.getPrimitiveTypeName() == INT96) {
            return column -> {
                ByteBuffer bytes = column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
                long nanosOfDay = bytes.getLong();
                return Instant.EPOCH
                        .plus(bytes.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
                        .plusNanos(nanosOfDay);
            };
        }
        TimeUnit declared = stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp
                ? timestamp.getUnit()
                : TimeUnit.MICROS;
        ChronoUnit unit = ChronoUnit.valueOf(declared.name());
        return column -> Instant.EPOCH.plus(column.getLong(), unit);
    }
}
