package io.spsync.testkit.sync;

import io.spsync.core.destination.TableRole;
import io.spsync.testkit.store.MemoryStore;
import java.util.function.Consumer;
import java.util.function.Function;

/** Stops a command at each of its writes in turn, in a store without transactions. */
public final class Crashes {
    private Crashes() {}

    /**
     * @param prepare sets a new rig up, and returns the command
     * @param check is called once the command has been repeated without a crash
     */
    public static void atEveryStep(Function<Rig, Runnable> prepare, Consumer<Rig> check) {
        boolean crashed = true;
        for (int step = 0; crashed; step++) {
            try (MemoryStore store = new MemoryStore();
                    Rig rig = new Rig(store).oneThread()) {
                Runnable command = prepare.apply(rig);
                CrashInjector crashes = new CrashInjector();
                // The catalog's many rows are not counted as steps.
                crashes.watch(store, table -> TableRole.of(table) != TableRole.CATALOG);
                crashed = crashes.crashesAt(step, command);
                if (crashed) {
                    command.run();
                }
                try {
                    check.accept(rig);
                } catch (AssertionError wrong) {
                    throw new AssertionError("After a crash at step " + step + ": " + wrong.getMessage(), wrong);
                }
            }
        }
    }
}
