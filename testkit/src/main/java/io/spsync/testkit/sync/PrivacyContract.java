package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code purge_deleted_after} and {@code spsync erase} on any store. */
public interface PrivacyContract extends UsesRig {
    @Test
    default void aPurgedRowTakesItsChildrenAndPeopleAlong(Rig rig) {
        Principal leaver = rig.tenant().addPerson("Lena Voss", "lena@contoso.com");
        SpList list = rig.site().addList("Projects").addColumn("Team", ColumnSpec.multiPerson());
        int kept = list.add(Values.title("Bridge"));
        int gone = list.add(Values.title("Tunnel").people("Team", leaver));
        rig.configure(config -> new Config(config.withHistory().replication().purgingDeletedAfter(Duration.ofDays(1))))
                .run();
        list.delete(gone);
        rig.run();

        rig.time().clock().advance(Duration.ofHours(25));
        rig.run();

        assertThat(rig.rows("sales_projects"))
                .extracting(row -> row.id("sp_item_id"))
                .containsExactly((long) kept);
        assertThat(Leaks.find(rig, "Tunnel")).isEmpty();
        if (!rig.capabilities().upkeep().removesDeleted()) {
            assertThat(Leaks.find(rig, "lena@")).isEmpty();
        }
        assertThat(rig.rows("sales_projects__team")).isEmpty();
    }

    @Test
    default void anErasedPersonLeavesEveryTableAndStaysOut(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Quill", "quill@contoso.com");
        SpList list = rig.site().addList("Projects").addColumn("Team", ColumnSpec.multiPerson());
        int item = list.add(Values.title("Bridge").people("Team", ada).by(ada));
        list.permissions().restrict(item, ada);
        rig.configure(config -> config.withHistory().withPermissions()).run();
        List<String> ids = new ArrayList<>();

        try (Destination destination = rig.store().open()) {
            // Not through the fixture, whose connection would keep DuckDB from rewriting its file.
            Table authors = new Table(
                    "sales_projects",
                    List.of(
                            Column.required("sp_item_id", DataType.INTEGER),
                            Column.nullable("sp_author_id", DataType.GUID)),
                    1);
            destination.scan(authors, row -> ids.add(requireNonNull(row.get(1)).toString()));
            new StoredCopy("default", destination, rig.time()).erase("quill@contoso.com");
        }
        rig.assertVerifies();
        rig.run();

        for (String text : List.of("uill", ids.get(0), ada.objectId().toString())) {
            assertThat(Leaks.find(rig, text)).as(text).isEmpty();
        }
        assertThat(rig.user(rig.row("sales_projects__team", item).guid("user_id"))
                        .text("display_name"))
                .isEqualTo("Erased person");
    }
}
