package io.spsync.lance;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Columns as Arrow's fields, and back. What a type cannot say is in the field's metadata. */
final class ArrowFields {
    private static final String KEY = "spsync.key";
    private static final String GUID = "spsync.guid";
    private static final ArrowType FLOAT32 = new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);

    private ArrowFields() {}

    static Schema of(Table table) {
        return new Schema(table.columns().stream()
                .map(column -> field(
                        column,
                        column.constraint() == Column.Constraint.NONE,
                        table.key().contains(column)))
                .toList());
    }

    static Field added(Column column) {
        return field(column, true, false);
    }

    /** A column of a type that SPSync never writes is left out, so Lance keeps its values in a merge. */
    static Table table(String name, Schema schema) {
        List<Column> key = new ArrayList<>();
        List<Column> others = new ArrayList<>();
        for (Field field : schema.getFields()) {
            column(field).ifPresent(field.getMetadata().containsKey(KEY) ? key::add : others::add);
        }
        int keySize = Math.max(1, key.size());
        key.addAll(others);
        if (key.isEmpty()) {
            // Someone else's table, which is only ever described.
            key.add(Column.nullable(schema.getFields().get(0).getName(), DataType.TEXT));
        }
        return new Table(name, key, keySize);
    }

    static Optional<Column> column(Field field) {
        String name = field.getName();
        List<ArrowType> items = field.getChildren().stream().map(Field::getType).toList();
        if (field.getType() instanceof ArrowType.FixedSizeList list && items.equals(List.of(FLOAT32))) {
            return Optional.of(Column.vector(name, list.getListSize()));
        }
        if (field.getType() instanceof ArrowType.List && items.equals(List.of(type(DataType.TEXT)))) {
            return Optional.of(Column.strings(name));
        }
        DataType text = field.getMetadata().containsKey(GUID) ? DataType.GUID : DataType.TEXT;
        return Stream.concat(Stream.of(text), Stream.of(DataType.values()))
                .filter(type -> type(type).equals(field.getType()))
                .findFirst()
                .map(type -> Column.nullable(name, type));
    }

    private static Field field(Column column, boolean nullable, boolean key) {
        Map<String, String> metadata = new HashMap<>();
        if (key) {
            metadata.put(KEY, "true");
        }
        if (column.type() == DataType.GUID) {
            metadata.put(GUID, "true");
        }
        ArrowType type = type(column.type());
        List<Field> items = List.of();
        if (column.use() == Column.Use.VECTOR) {
            items = List.of(Field.nullable("item", FLOAT32));
            type = new ArrowType.FixedSizeList(column.dimensions());
        } else if (column.use() == Column.Use.STRINGS) {
            items = List.of(Field.nullable("item", type));
            type = new ArrowType.List();
        }
        return new Field(column.name(), new FieldType(nullable, type, null, metadata), items);
    }

    private static ArrowType type(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> new ArrowType.Utf8();
            case INTEGER -> new ArrowType.Int(64, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(DataType.DECIMAL_DIGITS, DataType.DECIMAL_SCALE, 128);
            case BOOLEAN -> new ArrowType.Bool();
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
        };
    }
}
