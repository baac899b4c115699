package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.destination.Capabilities;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A view shows what SharePoint has now, or null, whatever becomes of its columns. */
public interface RetypeContract extends UsesRig {
    @Test
    default void aViewShowsCurrentValuesUnderTheOldNamesOfRetypedColumns(Rig rig) {
        if (rig.capabilities().reporting() == Capabilities.Reporting.NONE) {
            return;
        }
        Principal ana = rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        Principal bo = rig.tenant().addPerson("Bo Chen", "bo@contoso.com");
        SpList projects = rig.site()
                .addList("Projects")
                .addColumn("Cost", ColumnSpec.currency())
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Contact", ColumnSpec.text())
                .addColumn("Status", ColumnSpec.choice("Open", "Closed"));
        Values old = Values.title("Bridge")
                .number("Cost", 143)
                .people("Owner", ana)
                .text("Contact", "Ana")
                .text("Status", "Open");
        int first = projects.add(old);
        int second = projects.add(old);
        rig.configure(Config::withViews).run();
        List<String> before = rig.store().columns("v_sales_projects");

        projects.retypeColumn("Cost", ColumnSpec.number())
                .retypeColumn("Owner", ColumnSpec.multiPerson())
                .recreateColumn("Contact", ColumnSpec.person())
                .removeColumn("Status")
                .addColumn("Status0", "Status", ColumnSpec.choice("Open", "Closed"));
        projects.edit(
                first,
                Values.of()
                        .number("Cost", 1087.25)
                        .people("Owner", bo)
                        .people("Contact", bo)
                        .text("Status0", "Closed"));
        projects.edit(second, Values.of().number("Cost", 1e20).people("Owner", ana, bo));
        rig.run();

        assertThat(rig.store().columns("v_sales_projects")).startsWith(before.toArray(String[]::new));
        assertThat(rig.rows("v_sales_projects"))
                .extracting(
                        row -> row.decimal("cost"),
                        row -> row.number("cost_v2"),
                        row -> row.get("owner_display_name"),
                        row -> row.get("contact"),
                        row -> row.get("status"))
                .containsExactly(
                        tuple(new BigDecimal("1087.2500"), 1087.25, "Bo Chen", "Bo Chen", null),
                        tuple(null, 1e20, null, null, null));
        assertThat(rig.row("sales_projects", first).decimal("cost")).isEqualByComparingTo("143");
        assertThat(rig.row("sales_projects", first).text("status")).isEqualTo("Open");
        rig.assertVerifies();
    }
}
