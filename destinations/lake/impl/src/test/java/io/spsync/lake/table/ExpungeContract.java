package io.spsync.lake.table;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Remnants;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.MaskedFiles;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What every lake format does with the files that hold erased values. */
public interface ExpungeContract {
    RangedFixture newStore();

    @Test
    default void noFileKeepsAnErasedValueAndTheTableGoesOn() throws IOException {
        try (RangedFixture store = newStore()) {
            Path folder = store.place().folder();
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 1, "confidential")));
            commit(destination, Write.upsert(ITEMS, items(1, 1, "plain")));
            destination.finish(List.of(ITEMS));
            store.place().storage().write("items/mine.parquet", new byte[1]);
            assertThat(Remnants.of("confidential", folder)).isNotEmpty();

            destination.expunge(List.of("items", "absent"));
            assertThat(Remnants.of("confidential", folder)).isEmpty();
            assertThat(store.place().storage().find("items/mine.parquet")).isPresent();
            commit(destination, Write.upsert(ITEMS, items(2, 2, "plain")));
            assertThat(stored(store, ITEMS)).isEqualTo(items(1, 2, "plain"));
        }
    }

    @Test
    default void theRunThatExcludesAColumnLeavesItInNoFile() throws IOException {
        assertLeavesNoRemnants(Rig::run);
    }

    @Test
    default void soDoesARepair() throws IOException {
        assertLeavesNoRemnants(Rig::repair);
    }

    @Test
    default void theRunThatMasksAColumnLeavesItsClearValuesInNoFile() throws IOException {
        try (RangedFixture store = newStore();
                Rig rig = new Rig(store)) {
            MaskedFiles.assertNoClearValueRemains(rig, store.place().folder());
        }
    }

    private void assertLeavesNoRemnants(Consumer<Rig> command) throws IOException {
        try (RangedFixture store = newStore();
                Rig rig = new Rig(store)) {
            rig.site()
                    .addList("Staff")
                    .addColumn("Account", ColumnSpec.text())
                    .add(Values.of().text("Account", "confidential"));
            rig.configure(Config::withHistory).run();
            assertThat(Remnants.of("confidential", store.place().folder())).isNotEmpty();

            command.accept(rig.configure(config -> config.excluding("Account").withHistory()));
            assertThat(Remnants.of("confidential", store.place().folder())).isEmpty();
            rig.assertVerifies();
        }
    }
}
