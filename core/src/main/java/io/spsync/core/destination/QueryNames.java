package io.spsync.core.destination;

import java.util.List;
import java.util.Optional;

/** What a query of one kind of destination must name, where that is more than the engine's names. Text is Markdown. */
public interface QueryNames {
    QueryNames UNCHANGED = new QueryNames() {};

    /** A column that the store has beside the engine's. */
    record StoreColumn(String name, String type, String description) {}

    /** A code span, also of a name in backticks. */
    static String code(String name) {
        return name.contains("`") ? "`` " + name + " ``" : "`" + name + "`";
    }

    /** Of a table or view, without its schema, and quoted if it has to be. */
    default String table(String table) {
        return table;
    }

    default String column(String table, String column) {
        return column;
    }

    default List<StoreColumn> storeColumns(Table table) {
        return List.of();
    }

    /** A sentence on how a query reaches the table or view, where its name is not enough. */
    default Optional<String> address(String table) {
        return Optional.empty();
    }

    /** Sentences that hold for every query. */
    default List<String> notes() {
        return List.of();
    }
}
