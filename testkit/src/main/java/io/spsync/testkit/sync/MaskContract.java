package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** {@code mask_columns} on any store. */
public interface MaskContract extends UsesRig {
    @Test
    default void aMaskThatComesLaterCoversWhatIsStored(Rig rig) {
        Principal doctor = rig.tenant().addPerson("Dr secret", "secret@contoso.com");
        SpList staff = rig.site()
                .addList("Staff")
                .addColumn("Ssn", ColumnSpec.text())
                .addColumn("Pay", ColumnSpec.currency())
                .addColumn("Born", ColumnSpec.date())
                .addColumn("Doctor", ColumnSpec.person())
                .addColumn("Needs", ColumnSpec.multiChoice("secret ramp"));
        staff.generate(
                2,
                id -> Values.title("Ada")
                        .text("Ssn", "secret-" + id)
                        .number("Pay", 987654)
                        .date("Born", LocalDate.parse("1980-07-15"))
                        .people("Doctor", doctor)
                        .choices("Needs", "secret ramp"));
        rig.configure(Config::withHistory).run();
        staff.delete(2);
        rig.run();
        assertThat(Leaks.find(rig, "secret")).contains("sales_staff", "sales_staff__history", "sp_users");

        rig.configure(config -> config.withHistory()
                        .masking(Mask.HASH, "Ssn", "Doctor", "Needs")
                        .masking(Mask.LAST4, "Pay")
                        .masking(Mask.YEAR, "Born"))
                .run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(Leaks.find(rig, "1980-07-15")).isEmpty();
        for (String old : List.of("sales_staff", "sales_staff__history")) {
            assertThat(rig.rows(old)).map(row -> row.get("pay")).as(old).containsOnlyNulls();
        }
        boolean forked = rig.capabilities().upkeep().forksTables();
        String table = forked ? "sales_staff_v2" : "sales_staff";
        // Azure AI Search keeps no deleted rows.
        for (int id = 1; id <= (rig.capabilities().upkeep().removesDeleted() ? 1 : 2); id++) {
            StoredRow row = rig.row(table, id);
            assertThat(row.text("ssn")).isEqualTo(Masked.hash("secret-" + id));
            assertThat(row.text(forked ? "pay" : "pay_v2")).isEqualTo("****7654");
            assertThat(row.get("born")).isEqualTo(LocalDate.parse("1980-01-01"));
            assertThat(row.guid("doctor_user_id"))
                    .isNotNull()
                    .isEqualTo(rig.row(table, 1).guid("doctor_user_id"));
            assertThat(rig.rows("sp_users"))
                    .noneMatch(user -> Objects.equals(user.guid("id"), row.guid("doctor_user_id")));
            assertThat(rig.row("sales_staff__needs", id).text("value")).isEqualTo(Masked.hash("secret ramp"));
            assertThat(rig.row(table + "__history", id).text("ssn")).isEqualTo(row.text("ssn"));
        }
        rig.assertVerifies();
    }
}
