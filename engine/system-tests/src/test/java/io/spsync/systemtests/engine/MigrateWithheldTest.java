package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.Destination;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Migration;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A migration takes nothing to its target that a config withholds. */
class MigrateWithheldTest implements InMemory {
    private final MemoryStore target = new MemoryStore();

    private static void addLists(Rig rig) {
        rig.site().addList("Rooms").add(Values.title("Attic"));
        rig.site()
                .addList("Staff")
                .addColumn("Ssn", ColumnSpec.text())
                .add(Values.title("Ada").text("Ssn", "secret").by(rig.tenant().addPerson("Bo", "bo@contoso.com")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMaskOrExclusionInEitherConfigMustHaveBeenRun(boolean masks, Rig rig) {
        addLists(rig);
        Config plain = Config.of(rig.site());
        Replication before = plain.replication().from("from.yaml");
        Replication careful = (masks ? plain.masking(Mask.HASH, "Ssn") : plain.excluding("Ssn"))
                .replication()
                .from("from.yaml");
        rig.use(before).run();

        assertRefused(rig, new Migration(before, careful.from("to.yaml"), true), "The second config");
        assertRefused(rig, Migration.of(careful), "The first config");

        rig.use(careful).run();
        assertMovesWithout(rig, "secret");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soMustOneThatCoversAListWhichRunsNoLongerRead(boolean deleted, Rig rig) {
        addLists(rig);
        rig.use(rig.replication().from("from.yaml")).run();
        Config plain = deleted ? Config.of(rig.site()) : Config.of(rig.site()).list("Rooms");
        if (deleted) {
            rig.site().deleteList(rig.site().list("Staff"));
        }
        Replication before = plain.replication().from("from.yaml");
        rig.use(before).attempt(RunOptions.DEFAULT);
        Replication careful = plain.masking(Mask.HASH, "Ssn*").replication().from("from.yaml");

        assertRefused(rig, new Migration(before, careful.from("to.yaml"), true), "The second config");
        assertRefused(rig, Migration.of(careful), "sales_staff");

        rig.use(careful).attempt(RunOptions.DEFAULT);
        assertMovesWithout(rig, "secret");
    }

    @Test
    void aListThatNoRunCanReadMustBeResetInstead(Rig rig) {
        addLists(rig);
        rig.run();
        rig.server()
                .faults()
                .always(request -> request.isFor(rig.site().list("Staff")), Fault.error(403, "accessDenied"));
        rig.configure(config -> config.masking(Mask.HASH, "Ssn*")).failingRun();

        assertRefused(rig, Migration.of(rig.replication()), "spsync reset CONFIG --list sales_staff");

        rig.reset("Staff");
        assertMovesWithout(rig, "secret");
    }

    @Test
    void anExcludedListMustHaveBeenReset(Rig rig) {
        addLists(rig);
        rig.run();
        rig.configure(config -> config.excludingLists("Staff")).run();

        assertRefused(rig, Migration.of(rig.replication()), "exclude_lists");

        rig.reset("Staff");
        assertMovesWithout(rig, "secret");
    }

    @Test
    void anErasureMustHaveEnded(Rig rig) {
        addLists(rig);
        rig.run();
        try (Destination writer = rig.store().open();
                Destination destination = rig.store().open()) {
            writer.state("list/")
                    .forEach(list -> assertThat(writer.tryLock(list.key())).isPresent());
            assertThatThrownBy(() -> new StoredCopy("default", destination, rig.time()).erase("bo@contoso.com"))
                    .hasMessageContaining("Another run is writing");
        }

        assertRefused(rig, Migration.of(rig.replication()), "The erasure of a person");

        rig.run();
        assertMovesWithout(rig, "bo@contoso.com");
    }

    @Test
    void aPatternThatMatchesNothingDoesNotStopATargetWithoutViews(Rig rig) {
        addLists(rig);
        rig.site()
                .addList("Desks")
                .addColumn("Room", ColumnSpec.lookup(rig.site().list("Rooms")));
        Config config = Config.of(rig.site()).excluding("Pay*");
        rig.use(config.withViews().replication().from("from.yaml")).run();

        Moves.migrate(
                rig,
                rig.store(),
                target,
                new Migration(rig.replication(), config.replication().from("to.yaml"), false));

        assertThat(target.rows("sales_staff")).hasSize(1);
    }

    private void assertRefused(Rig rig, Migration migration, String words) {
        assertThatThrownBy(() -> Moves.migrate(rig, rig.store(), target, migration))
                .hasMessageContaining(words);
        assertThat(target.tables()).noneMatch(table -> table.startsWith("sales"));
    }

    private void assertMovesWithout(Rig rig, String text) {
        Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()));
        assertThat(rig.writeTo(target).rows("sales_rooms")).hasSize(1);
        assertThat(Leaks.find(rig, text)).isEmpty();
    }
}
