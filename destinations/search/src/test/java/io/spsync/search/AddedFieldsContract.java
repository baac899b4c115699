package io.spsync.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.UsesRig;
import org.junit.jupiter.api.Test;

/** Fields that a user adds to SPSync's documents through the service's own API. */
public interface AddedFieldsContract extends UsesRig {
    /** Whatever more the service needs in order to name the field in its schema. */
    default void declare(SearchFixture store, String table, String field) {}

    @Test
    default void addedFieldsOutliveEditsAndANewColumnOfTheSameName(Rig rig) {
        SearchFixture store = (SearchFixture) rig.store();
        String index = store.index("sales_cases");
        SpList list = rig.site().addList("Cases");
        list.add(Values.title("First"));
        rig.run();
        ObjectNode added = (ObjectNode) Strict.parse("""
                {"review_note": "checked", "score_": 0.12345678901234566, "topics": ["ships", "steel"]}""");
        store.client().addFields(index, 1, added);

        list.edit(1, Values.title("Edited"));
        rig.run();
        declare(store, "sales_cases", "review_note");
        list.addColumn("ReviewNote", ColumnSpec.text()).edit(1, Values.of().text("ReviewNote", "theirs"));
        rig.run();

        assertThat(store.client().documents(index)).singleElement().satisfies(document -> {
            assertThat(document.properties()).containsAll(added.properties());
            assertThat(document.path("title").asText()).isEqualTo("Edited");
            assertThat(document.path("review_note_2").asText()).isEqualTo("theirs");
        });
    }
}
