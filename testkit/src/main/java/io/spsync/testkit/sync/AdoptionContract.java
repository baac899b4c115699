package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import org.junit.jupiter.api.Test;

/** {@code spsync adopt} on any store. */
public interface AdoptionContract extends UsesRig {

    @Test
    default void aListThatWasMadeAgainAndThenANewNameTakeTheCopyOver(Rig rig) {
        ColumnSpec tags = ColumnSpec.multiChoice("Steel", "Glass");
        SpList old = rig.site().addList("Projects").addColumn("Tags", tags);
        old.addColumn("Parent", ColumnSpec.lookup(old));
        old.add(Values.title("Bridge").choices("Tags", "Steel").lookup("Parent", 1));
        rig.configure(Config::withHistory).run();
        rig.site().deleteList(old);
        SpList successor = rig.site().addList("Projects").addColumn("Tags", tags);
        successor.addColumn("Parent", ColumnSpec.lookup(successor));
        successor.add(Values.title("Tower").choices("Tags", "Glass").lookup("Parent", 1));

        Adoptions.lists(rig);
        rig.configure(config -> config.withHistory().named("renamed"));
        Adoptions.name(rig, "default");
        rig.run();

        int kept = rig.capabilities().upkeep().removesDeleted() ? 0 : 1;
        int moved = Adoptions.OFFSET + 1;
        assertThat(rig.liveIds("sales_projects")).containsExactly(1);
        assertThat(rig.row("sales_projects", 1).id("parent_id")).isEqualTo(1);
        assertThat(rig.row("sales_projects__tags", 1).get("value")).isEqualTo("Glass");
        assertThat(rig.row("sales_projects__history", 1).get("title")).isEqualTo("Tower");
        assertThat(rig.rows("sales_projects", moved))
                .hasSize(kept)
                .allMatch(row -> "Bridge".equals(row.get("title")) && row.id("parent_id") == moved);
        assertThat(rig.rows("sales_projects__tags", moved))
                .hasSize(kept)
                .allMatch(row -> "Steel".equals(row.get("value")));
        assertThat(rig.rows("sales_projects__history", moved))
                .hasSize(kept)
                .allMatch(row -> row.get("sp_valid_to") != null);
    }
}
