package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Secret;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EraseMaskedPersonTest implements InMemory {
    private static final Optional<Secret> KEY = Optional.of(new Secret("0123456789abcdef".repeat(2)));
    private static final String TABLE = "sales_cases";

    /** Ada leads items 1 and 2, of which 2 is deleted, and Bo leads item 3. */
    private static Principal copied(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Quill", "ada@contoso.com");
        SpList list = rig.site().addList("Cases").addColumn("Lead", ColumnSpec.person());
        Stream.of(ada, ada, rig.tenant().addPerson("Bo", "bo@contoso.com"))
                .forEach(lead -> list.add(Values.title("Case").people("Lead", lead)));
        run(rig, false);
        list.delete(2);
        run(rig, false);
        return ada;
    }

    private static void mask(Rig rig) {
        rig.configure(config -> config.defaults(ListSettings.builder()
                        .maskColumns(Map.of("Lead", Mask.HASH))
                        .build())
                .withHistory());
    }

    private static void run(Rig rig, boolean fullRefresh) {
        RunOptions options = new RunOptions(List.of(), fullRefresh, false);
        assertThat(rig.engine(
                                rig.store()::open,
                                engine -> engine.withMaskKey(() -> KEY).run(options))
                        .lists())
                .allMatch(list -> list.failure() == null);
    }

    private static void assertVerifies(Rig rig) {
        assertThat(rig.engine(
                                rig.store()::openReadOnly,
                                engine -> engine.withMaskKey(() -> KEY).verify(RunOptions.DEFAULT))
                        .lists())
                .allMatch(list -> list.failure() == null && list.differences() == 0);
    }

    private static void erase(Rig rig, Optional<Secret> key) {
        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time())
                    .withMaskKey(() -> key)
                    .erase("ada@contoso.com");
        }
    }

    private static String lead(Rig rig, int item) {
        return String.valueOf(rig.row(TABLE, item).guid("lead_user_id"));
    }

    @Test
    void aPseudonymThatTheKeyCouldRecomputeIsReplaced(Rig rig) {
        mask(rig);
        Principal ada = copied(rig);
        String hers = lead(rig, 1);
        String his = lead(rig, 3);

        erase(rig, KEY);
        assertThat(Leaks.find(rig, hers)).isEmpty();
        assertThat(lead(rig, 2)).isEqualTo(lead(rig, 1)).startsWith("00000000-0000-8000-8000-");
        assertVerifies(rig);

        rig.site()
                .addList("Tasks")
                .addColumn("Lead", ColumnSpec.person())
                .add(Values.title("Dig").people("Lead", ada));
        run(rig, true);
        assertThat(Leaks.find(rig, hers)).isEmpty();
        assertThat(lead(rig, 3)).isEqualTo(his);
        assertVerifies(rig);
    }

    @Test
    void aMissingOrOtherKeyIsRefusedBeforeAnythingChanges(Rig rig) {
        mask(rig);
        copied(rig);
        assertThatThrownBy(() -> erase(rig, Optional.empty())).hasMessageContaining("no mask_key");
        assertThatThrownBy(() -> erase(rig, Optional.of(new Secret("x".repeat(32)))))
                .hasMessageContaining("not the key");
        assertThat(Leaks.find(rig, "\"salt\"")).isEmpty();
    }

    @Test
    void aMaskThatComesAfterTheErasureGivesLiveAndDeletedRowsOnePseudonym(Rig rig) {
        copied(rig);
        erase(rig, Optional.empty());
        mask(rig);
        run(rig, false);

        assertThat(lead(rig, 2)).isEqualTo(lead(rig, 1)).startsWith("00000000-0000-8000-8000-");
        assertVerifies(rig);
    }
}
