package io.spsync.engine.privacy;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import java.util.List;
import java.util.stream.Stream;

/** The cells of SPSync's own logs that can name a person. */
final class OwnLogs {
    private static final String WITHHELD = "(named an erased person)";

    private OwnLogs() {}

    /** Each that is there, with the one column. An error can quote what SharePoint or a destination said. */
    static Stream<Table> tables(Destination destination) {
        return Stream.of(OwnTables.RUNS.select(List.of("error")), OwnTables.EVENTS.select(List.of("os_account")))
                .filter(table -> CatalogTables.isOurs(destination, table));
    }

    static void conceal(Destination destination, ErasedPeople erased) {
        tables(destination).forEach(column -> conceal(destination, column, erased));
    }

    private static void conceal(Destination destination, Table column, ErasedPeople erased) {
        Batcher<Row> patches = new Batcher<>(
                destination.capabilities().commits().maxItems(),
                rows -> destination.commit(new Batch(List.of(Write.patch(column, rows)), List.of())));
        destination.scan(column, row -> {
            if (row.get(column.keySize()) instanceof String text && erased.isQuotedIn(text)) {
                patches.accept(ItemTable.withKeyOf(row, column, WITHHELD));
            }
        });
        patches.flush();
    }
}
