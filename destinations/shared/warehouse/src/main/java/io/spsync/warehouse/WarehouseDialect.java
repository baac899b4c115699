package io.spsync.warehouse;

import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

/** The words in which the warehouses' SQL differs. */
public interface WarehouseDialect {
    String quote(String name);

    /** The table's full name, quoted. */
    String table(String name);

    String typeName(DataType type);

    Casts casts();

    /** The marker of a named parameter. */
    String parameter(String name);

    /** The function that fails a statement with its argument as the message. */
    String raise();

    /** A query that gives the rows of a parameter which holds {@link TextRows#array}. */
    String rowsOf(String parameter, TextRows rows);

    default String cast(String text, DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> text;
            case INTEGER, FLOAT, DECIMAL, BOOLEAN, DATE, TIMESTAMP -> "CAST(" + text + " AS " + typeName(type) + ")";
        };
    }
}
