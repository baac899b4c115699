package io.spsync.search.azure;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.Table;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** @param index gives a table's index */
record SearchNames(UnaryOperator<String> index) implements QueryNames {
    @Override
    public String table(String table) {
        return index.apply(table);
    }

    @Override
    public List<StoreColumn> storeColumns(Table table) {
        String parts = table.key().stream().map(Column::name).collect(Collectors.joining(", a dash, and "));
        return List.of(new StoreColumn(
                IndexFields.KEY, IndexFields.typeOf(DataType.TEXT), "The document's key: " + parts + "."));
    }

    @Override
    public List<String> notes() {
        return List.of(
                "Each section is an index. The service has no joins: read one index, then filter the other by the values.",
                "Where the service refuses `--` in a name, the first run makes that index with one dash.");
    }
}
