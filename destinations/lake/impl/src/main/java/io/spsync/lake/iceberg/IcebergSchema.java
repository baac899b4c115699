package io.spsync.lake.iceberg;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.lake.table.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Between our tables and Iceberg's schemas. */
final class IcebergSchema {
    private IcebergSchema() {}

    static Schema of(Table table) {
        List<NestedField> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            int id = fields.size() + 1;
            fields.add(
                    id <= table.keySize()
                            ? NestedField.required(id, column.name(), typeOf(column.type()))
                            : NestedField.optional(id, column.name(), typeOf(column.type())));
        }
        return new Schema(
                fields,
                fields.stream().limit(table.keySize()).map(NestedField::fieldId).collect(Collectors.toSet()));
    }

    static TableShape shapeOf(String table, TableMetadata metadata) {
        List<NestedField> fields = metadata.schema().columns();
        TableShape shape = TableShape.of(
                        table,
                        fields.stream()
                                .map(field -> Column.nullable(
                                        field.name(), ours(field).orElse(DataType.TEXT)))
                                .toList(),
                        metadata.properties()::get)
                .withFieldIds(fields.stream().collect(Collectors.toMap(NestedField::name, NestedField::fieldId)));
        if (metadata.specs().stream().anyMatch(spec -> !spec.fields().isEmpty())) {
            return shape.obstructedBy("it is partitioned");
        }
        if (metadata.formatVersion() > 2) {
            return shape.obstructedBy("it has been upgraded to format version " + metadata.formatVersion());
        }
        return fields.stream()
                .filter(field -> ours(field).isEmpty())
                .findFirst()
                .map(field -> shape.withForeignType(field.name(), field.type()))
                .orElse(shape);
    }

    /** A guid is a string, as in Delta, since several engines cannot read Iceberg's {@code uuid}. */
    static Type typeOf(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> Types.StringType.get();
            case INTEGER -> Types.LongType.get();
            case FLOAT -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(DataType.DECIMAL_DIGITS, DataType.DECIMAL_SCALE);
            case BOOLEAN -> Types.BooleanType.get();
            case DATE -> Types.DateType.get();
            case TIMESTAMP -> Types.TimestampType.withZone();
        };
    }

    private static Optional<DataType> ours(NestedField field) {
        return TableShape.STORED_TYPES.stream()
                .filter(type -> typeOf(type).equals(field.type()))
                .findFirst();
    }
}
