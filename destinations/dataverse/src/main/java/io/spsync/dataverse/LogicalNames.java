package io.spsync.dataverse;

import io.spsync.core.destination.DataType;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** @param entitySet gives a table's name in the Web API, which the service chooses when the table is made */
record LogicalNames(Names names, Function<String, Optional<String>> entitySet, List<String> notes)
        implements QueryNames {
    static LogicalNames of(Names names, Function<String, Optional<String>> entitySet) {
        return new LogicalNames(
                names,
                entitySet,
                List.of(
                        "These are logical names, as FetchXML and SQL take them. The Web API names a table by its entity set."));
    }

    /** For a config that names no publisher. */
    static LogicalNames underAnyPrefix() {
        return new LogicalNames(
                Names.under("new"),
                table -> Optional.empty(),
                List.of("These are logical names, in which `new_` stands for your publisher's prefix."));
    }

    @Override
    public String table(String table) {
        return names.table(table);
    }

    @Override
    public String column(String table, String column) {
        return names.column(table, column);
    }

    @Override
    public List<StoreColumn> storeColumns(Table table) {
        return List.of(
                new StoreColumn(names.table(table.name()) + "id", "Uniqueidentifier", "Dataverse's own id of the row."),
                new StoreColumn(
                        names.column(table.name(), Names.PRIMARY_NAME),
                        Attributes.kindOf(DataType.SHORT_TEXT, false),
                        "The primary name, which shows the key."));
    }

    @Override
    public Optional<String> address(String table) {
        return entitySet.apply(table).map(set -> "Entity set: " + QueryNames.code(set) + ".");
    }
}
