package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code history: true} on any store. */
public interface HistoryContract extends UsesRig {
    @Test
    default void historyHoldsEachRetainedVersionThroughARetypeAndAnExclusion(Rig rig) {
        SpList list = rig.site().addList("Projects").addColumn("Cost", ColumnSpec.number());
        list.versions().keep(2);
        int id = list.add(Values.title("Draft").number("Cost", 1));
        list.edit(id, Values.title("Review"));
        rig.configure(Config::withHistory).run();

        list.edit(id, Values.title("Done"));
        list.retypeColumn("Cost", ColumnSpec.text());
        rig.run();
        String current =
                rig.capabilities().upkeep().forksTables() ? "sales_projects_v2__history" : "sales_projects__history";
        assertThat(rig.rows(current))
                .map(row -> row.id("ordinal") + " " + row.text("sp_version") + " " + row.text("title") + " "
                        + (row.get("sp_valid_to") == null))
                .containsExactly("1024 2.0 Review false", "1536 3.0 Done true");
        rig.assertVerifies();

        rig.configure(config -> config.excluding("Title").withHistory()).run();
        for (String table : List.of(current, "sales_projects__history")) {
            assertThat(rig.rows(table)).hasSize(2).allMatch(row -> row.get("title") == null);
        }
    }
}
