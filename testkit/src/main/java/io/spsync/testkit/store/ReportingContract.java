package io.spsync.testkit.store;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.openWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.Write;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Views and comments exist just where the capabilities say so, and do as their interfaces promise. */
public interface ReportingContract extends ConversionContract {
    @Test
    default void aViewShowsLiveRowsWithJoinedValuesAndGrowsInPlace(StoreFixture store) {
        Destination destination = store.open();
        if (destination.capabilities().reporting() == Capabilities.Reporting.NONE) {
            assertThat(destination.views()).isEmpty();
            return;
        }
        Table tasks = new Table(
                "tasks",
                List.of(
                        Column.required("id", DataType.INTEGER),
                        Column.nullable("gone", DataType.INTEGER),
                        Column.nullable("owner_id", DataType.INTEGER),
                        Column.nullable("title", DataType.TEXT),
                        Column.nullable("helper_id", DataType.INTEGER)),
                1);
        destination.evolve(tasks);
        destination.evolve(ITEMS);
        commit(
                destination,
                Write.upsert(ITEMS, List.of(Samples.item(7, "old"), Samples.item(8, "Bo"))),
                Write.upsert(
                        tasks,
                        List.of(
                                Row.of(1L, null, 7L, "a", 8L),
                                Row.of(2L, null, 9L, "b", null),
                                Row.of(3L, null, 7L, "c", null))));
        commit(
                destination,
                Write.upsert(ITEMS, List.of(Samples.item(7, "Zoë"))),
                Write.upsert(tasks, List.of(Row.of(3L, 1L, 7L, "c", null))));
        Views views = destination.views().orElseThrow();
        View.Join owner = new View.Join("owner_id", ITEMS.select(List.of("title")), "owner_name");
        View.Join helper = new View.Join("helper_id", ITEMS.select(List.of("title")), "helper_name");

        views.put(new View("v_tasks", tasks.select(List.of("gone", "owner_id")), "gone", List.of(owner)));
        views.put(new View("v_tasks", tasks, "gone", List.of(owner, helper)));

        assertThat(store.columns("v_tasks"))
                .containsExactly("id", "gone", "owner_id", "owner_name", "title", "helper_id", "helper_name");
        assertThat(store.rows("v_tasks"))
                .extracting(row -> row.id("id"), row -> row.text("owner_name"), row -> row.text("helper_name"))
                .containsExactly(tuple(1L, "Zoë", "Bo"), tuple(2L, null, null));
        assertThat(destination.describe("v_tasks")).isPresent();
        views.drop("v_tasks");
        views.drop("v_tasks");
        assertThat(destination.describe("v_tasks")).isEmpty();

        failure(ErrorCode.DESTINATION_REFUSED, () -> views.put(new View("items", tasks, "gone", List.of())));
        views.drop("items");
        assertThat(store.rows("items")).as("a table under a view's name").hasSize(2);
    }

    @Test
    default void commentsAreStoredAsGivenAndReplacedWhenTheyChange(StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        if (destination.capabilities().reporting() != Capabilities.Reporting.VIEWS_AND_COMMENTS) {
            assertThat(destination.comments()).isEmpty();
            return;
        }
        Comments comments = destination.comments().orElseThrow();
        String awkward = "Größe 大小: it's \"50%\"? \\ '); {fn now()} :x -- $1\nnext line\\";
        String endless = "é".repeat(9000);

        assertThat(comments.put("items", "First", Map.of("id", "Key", "title", "First", "absent", "x")))
                .isEmpty();
        assertThat(comments.put("items", awkward, Map.of("id", "Key", "title", awkward, "hours", endless)))
                .isEmpty();

        Map<String, String> stored = store.comments("items");
        assertThat(stored)
                .containsEntry(StoreFixture.TABLE_ITSELF, awkward)
                .containsEntry("id", "Key")
                .containsEntry("title", awkward);
        assertThat(stored.get("hours")).matches("é{9000}|é{500,}\\.\\.\\.");
        assertThat(store.columns("items")).isEqualTo(ITEMS.columnNames());
    }
}
