package io.spsync.testkit.sync;

import io.spsync.core.destination.Comments;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Views;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Crashes a command at one of its writes. Each mutation of a {@link MemoryStore} is a step, and so is each call that
 * changes a {@linkplain #wrap wrapped} destination.
 */
public final class CrashInjector {
    /** The death of the process: nothing in the engine catches it. */
    public static final class Crash extends Error {
        private static final long serialVersionUID = 1;

        public Crash() {
            super(null, null, false, false);
        }
    }

    private static final Set<String> WRITES = Set.of("commit", "evolve", "drop", "finish", "expunge");

    /** Every method of these is a write. */
    private static final Map<String, Class<?>> WRITERS =
            Map.of("views", Views.class, "renames", Renames.class, "comments", Comments.class);

    private int stepsLeft = -1;
    private boolean crashed;

    /** @param counted whether the mutations of a table are steps */
    public void watch(StoreFixture store, Predicate<String> counted) {
        if (store instanceof MemoryStore memory) {
            memory.beforeEachMutation(mutation -> {
                if (crashed || counted.test(mutation.table())) {
                    step();
                }
            });
        }
    }

    public Destination wrap(Destination destination) {
        return Proxies.of(Destination.class, destination, (method, arguments, forward) -> {
            if (WRITES.contains(method)) {
                step();
            }
            Object result = forward.call();
            Class<?> writer = WRITERS.get(method);
            return writer != null && result instanceof Optional<?> found
                    ? found.map(target -> Proxies.of(writer, target, (name, unused, write) -> {
                        step();
                        return write.call();
                    }))
                    : result;
        });
    }

    /**
     * Returns whether the command crashed.
     *
     * @param step how many steps pass first; negative for all
     */
    public boolean crashesAt(int step, Runnable command) {
        stepsLeft = step;
        try {
            command.run();
            return false;
        } catch (Crash expected) {
            return true;
        } finally {
            stepsLeft = -1;
            crashed = false;
        }
    }

    /** Once it has crashed, every later write does too, as a process that is gone makes none. */
    private void step() {
        if (stepsLeft == 0) {
            crashed = true;
            throw new Crash();
        }
        stepsLeft -= stepsLeft > 0 ? 1 : 0;
    }
}
