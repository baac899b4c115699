package io.spsync.oracle;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.JdbcFixture;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Widening a text column never drops an index that a user made. */
class UserIndexesTest {
    private static final Table NARROW = new Table(
            "items",
            List.of(
                    ITEMS.columns().get(0),
                    Column.nullable("title", DataType.SHORT_TEXT),
                    ITEMS.columns().get(2)),
            1);

    private final StandIn server = new StandIn("AL32UTF8");

    @AutoClose
    private final JdbcFixture store = TestOracle.on(server);

    UserIndexesTest() throws SQLException {}

    @Test
    void wideningIsRefusedUntilTheColumnsIndexesAreDropped() throws SQLException {
        Destination destination = openWith(store, NARROW);
        commit(destination, Write.upsert(NARROW, items(1, 2, "kept")));
        server.arrange("""
                CREATE INDEX by_title ON items (hours, title);
                CREATE INDEX by_hours ON items (hours);
                INSERT INTO public.all_ind_expressions VALUES ('SPSYNC', 'ITEMS', 'BY_UPPER', 'UPPER("TITLE")'),
                    ('SPSYNC', 'ITEMS', 'BY_OTHER', 'UPPER("SUBTITLE")'), ('SPSYNC', 'ITEMS', 'SYS_AI_1', '"TITLE"')""");

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(ITEMS)))
                .hasMessageContainingAll("title", "indexes: BY_TITLE, BY_UPPER.", "Drop");
        assertThat(server.heard()).noneMatch(sql -> sql.startsWith("ALTER TABLE"));

        server.arrange("DROP INDEX by_title; DELETE FROM public.all_ind_expressions WHERE index_name = 'BY_UPPER'");
        destination.evolve(ITEMS);
        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 2, "kept"));
        assertThat(store.columns("items")).containsExactly("id", "hours", "title");
    }
}
