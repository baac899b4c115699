package io.spsync.databricks;

import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;
import io.spsync.warehouse.TextRows;
import io.spsync.warehouse.WarehouseDialect;
import java.util.stream.Collectors;

/** Databricks SQL, kept to what Apache Spark with Delta Lake takes too. */
record DatabricksDialect(String catalog, String schema) implements WarehouseDialect {
    static String nameOf(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> "STRING";
            case INTEGER -> "BIGINT";
            case FLOAT -> "DOUBLE";
            case DECIMAL -> "DECIMAL(38,9)";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP";
        };
    }

    String schemaName() {
        return quote(catalog) + "." + quote(schema);
    }

    @Override
    public String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    @Override
    public String table(String name) {
        return schemaName() + "." + quote(name);
    }

    @Override
    public String typeName(DataType type) {
        return nameOf(type);
    }

    @Override
    public Casts casts() {
        return new DatabricksCasts();
    }

    @Override
    public String parameter(String name) {
        return ":" + name;
    }

    @Override
    public String raise() {
        return "raise_error";
    }

    @Override
    public String rowsOf(String parameter, TextRows rows) {
        return rows.names().stream()
                .map(name -> name + " STRING")
                .collect(
                        Collectors.joining(", ", "SELECT inline(from_json(" + parameter + ", 'ARRAY<STRUCT<", ">>'))"));
    }
}
