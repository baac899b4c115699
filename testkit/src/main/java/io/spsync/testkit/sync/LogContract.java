package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Append-only columns on any store. */
public interface LogContract extends UsesRig {
    @Test
    default void anAppendOnlyColumnHasEveryEntryUnderItsItemsReadersUntilItIsExcluded(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        SpList list = rig.site().addList("Projects").addColumn("Log", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT));
        int id = list.add(Values.title("Bridge").text("Log", "first"));
        list.permissions().restrict(id);
        rig.configure(Config::withPermissions).run();

        list.edit(id, Values.of().text("Log", "second").by(ana));
        list.edit(id, Values.title("Long bridge"));
        rig.run();

        assertThat(rig.rows("sales_projects__log"))
                .map(row ->
                        row.text("value") + " " + rig.user(row.guid("user_id")).text("login"))
                .containsExactly("first admin@contoso.com", "second ana@contoso.com");
        assertThat(rig.row("sales_projects", id).text("log")).isEqualTo("second");
        if (rig.capabilities().search().strings()) {
            assertThat(rig.rows("sales_projects__log"))
                    .map(row -> row.get("permitted_groups"))
                    .containsOnly(List.of("sitegroup:" + rig.site().collectionId() + ":3"));
        }
        rig.assertVerifies();

        rig.configure(config -> config.excluding("Log").withPermissions()).run();

        assertThat(rig.rows("sales_projects__log")).isEmpty();
        assertThat(rig.row("sales_projects", id).get("log")).isNull();
    }
}
