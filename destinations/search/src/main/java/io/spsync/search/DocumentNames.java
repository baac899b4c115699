package io.spsync.search;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.search.documents.SearchClient;
import io.spsync.search.weaviate.WeaviateClasses;
import java.util.List;
import java.util.function.UnaryOperator;

/** The names of a store of documents, whose indexes or collections may have a prefix. */
record DocumentNames(UnaryOperator<String> index, UnaryOperator<String> field, List<String> notes)
        implements QueryNames {
    private static final String NO_JOINS = " There are no joins: read one, then filter the other by the values.";

    static DocumentNames elastic(DestinationSettings settings) {
        return new DocumentNames(
                table -> SearchClient.prefix(settings) + table,
                column -> column,
                List.of(
                        "Each section is an index." + NO_JOINS,
                        "A document's `_id` is its key, with `_` between two parts. To match, sort or group by the whole of a single line of text, a choice or a lookup's text, add `.keyword` to the field's name."));
    }

    static DocumentNames qdrant(DestinationSettings settings) {
        return new DocumentNames(
                table -> SearchClient.prefix(settings) + table,
                column -> column,
                List.of(
                        "Each section is a collection, and its columns are keys of the payload." + NO_JOINS,
                        "In a list's own collection, a point's id is `sp_item_id`. A query by vector must name it in `using`."));
    }

    static DocumentNames weaviate(DestinationSettings settings) {
        return new DocumentNames(
                table -> WeaviateClasses.className(SearchClient.prefix(settings) + table),
                WeaviateClasses::property,
                List.of(
                        "Each section is a collection." + NO_JOINS,
                        "A query by vector must name it in `targetVectors`."));
    }

    @Override
    public String table(String table) {
        return index.apply(table);
    }

    @Override
    public String column(String table, String column) {
        return field.apply(column);
    }
}
