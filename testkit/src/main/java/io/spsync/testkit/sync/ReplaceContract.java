package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.Destination;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import org.junit.jupiter.api.Test;

/** {@code on_retype: replace} works where the store can rename, and is refused elsewhere. */
public interface ReplaceContract extends UsesRig {
    @Test
    default void aRetypedColumnTakesOverThePlainNameOrTheSettingIsRefused(Rig rig) {
        SpList deals = rig.site()
                .addList("Deals")
                .addColumn("Budget", ColumnSpec.text())
                .addColumn("Tags", ColumnSpec.multiChoice("a"))
                .addColumn("Lead", ColumnSpec.text());
        deals.add(Values.title("Roof").text("Budget", "about 5").choices("Tags", "a"));
        if (!renames(rig)) {
            assertThatThrownBy(rig.configure(Config::replacingOnRetype)::run)
                    .hasMessageContaining("on_retype is replace");
            assertThat(rig.store().tables()).isEmpty();
            return;
        }
        rig.configure(config -> config.withViews().withHistory().replacingOnRetype())
                .run();
        deals.retypeColumn("Budget", ColumnSpec.number())
                .retypeColumn("Tags", ColumnSpec.multiLookup(deals))
                .retypeColumn("Lead", ColumnSpec.person());
        deals.edit(
                1,
                Values.of()
                        .number("Budget", 5)
                        .lookup("Tags", 1)
                        .people("Lead", rig.tenant().addPerson("Ana", "ana@contoso.com")));

        assertThat(rig.run().warnings()).noneMatch(warning -> warning.contains("plain name"));

        assertThat(rig.row("sales_deals", 1).number("budget")).isEqualTo(5);
        assertThat(rig.row("sales_deals", 1).text("budget_v1")).isEqualTo("about 5");
        assertThat(rig.row("sales_deals__tags", 1).text("lookup_value")).isEqualTo("Roof");
        assertThat(rig.row("sales_deals__tags_v1", 1).text("value")).isEqualTo("a");
        assertThat(rig.store().columns("sales_deals__history"))
                .contains("budget", "budget_v1")
                .doesNotContain("budget_v2");
        assertThat(rig.row("v_sales_deals", 1).number("budget")).isEqualTo(5);
        assertThat(rig.row("v_sales_deals", 1).text("lead_display_name")).isEqualTo("Ana");

        deals.edit(1, Values.of().number("Budget", 6));
        rig.run();
        assertThat(rig.row("sales_deals", 1).number("budget")).isEqualTo(6);
        rig.assertVerifies();
    }

    private static boolean renames(Rig rig) {
        try (Destination destination = rig.store().open()) {
            return destination.renames().isPresent();
        }
    }
}
