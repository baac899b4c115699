package io.spsync.simulation;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Request;
import io.spsync.testkit.sync.CrashInjector.Crash;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What goes wrong during one run. A step is the moment before or after a change to the destination, or between two rows
 * of a commit where there are no transactions.
 */
final class RunFaults implements Interceptor {
    /** One in how many steps or requests each thing happens; 0 for never. */
    record Odds(int crash, int storeFailure, int graphFault, int edit) {
        static final Odds NONE = new Odds(0, 0, 0, 0);

        static Odds choose(SeededRandom random) {
            return new Odds(
                    random.among(0, 0, 8, 25, 70),
                    random.among(0, 0, 0, 12, 50),
                    random.among(0, 0, 6, 20),
                    random.among(0, 3, 8));
        }
    }

    private static final List<Fault> FAULTS = List.of(
            Fault.throttled(),
            Fault.throttled().retryAfter(3),
            Fault.unavailable(),
            Fault.error(500, "generalException"),
            Fault.html(502),
            Fault.emptyBody(200),
            Fault.tokenRejected(),
            Fault.connectionReset(),
            Fault.cutOff(),
            Fault.truncatedJson(),
            Fault.embeddedError());
    private static final List<Fault> PAGING_FAULTS =
            List.of(Fault.gone("resyncRequired"), Fault.emptyPage(), Fault.linkToItself());

    private final World world;
    private final Odds odds;
    private final BooleanSupplier crashStep;
    private Fault repeating = Fault.unavailable();
    private int repeatsLeft;
    private boolean crashed;
    private volatile boolean disturbed;
    private volatile boolean edited;
    private volatile @Nullable RuntimeException brokenEdit;

    /** @param crashStep asked at every step whether to crash there */
    RunFaults(World world, Odds odds, BooleanSupplier crashStep) {
        this.world = world;
        this.odds = odds;
        this.crashStep = crashStep;
    }

    /** Whether anything disturbed the run. */
    boolean disturbed() {
        if (brokenEdit != null) {
            throw brokenEdit;
        }
        return disturbed;
    }

    /** Whether the tenant changed during the run. */
    boolean edited() {
        return edited;
    }

    void beforeRequest(Request request, Runnable edit) {
        if (world.random.oneIn(odds.edit())) {
            noteFault("before " + shown(request) + ":");
            try {
                edited = true;
                edit.run();
            } catch (RuntimeException e) {
                // The server would pass it off as one more fault.
                brokenEdit = e;
            }
        }
    }

    Optional<Fault> fault(Request request) {
        SeededRandom random = world.random;
        if (repeatsLeft > 0) {
            // An item whose permissions keep failing is nobody's until they are next due.
            world.lists.stream()
                    .filter(tracked ->
                            request.isFor(tracked.list) && request.path().endsWith("/permissions"))
                    .forEach(tracked -> tracked.awaitsReconcile = true);
            repeatsLeft--;
            return Optional.of(repeating);
        }
        if (!random.oneIn(odds.graphFault())) {
            return Optional.empty();
        }
        boolean paging = request.isDelta() && request.hasToken() && random.oneIn(3);
        repeating = random.pick(paging ? PAGING_FAULTS : FAULTS);
        repeatsLeft = !paging && random.oneIn(3) ? random.between(4, 10) : 0;
        noteFault(repeating + " x" + (repeatsLeft + 1) + " from " + shown(request));
        return Optional.of(repeating);
    }

    @Override
    public void commit(Batch batch, Consumer<Batch> destination) {
        String what = "commit "
                + batch.writes().stream()
                        .map(write -> write.kind() + " " + write.table().name() + " "
                                + (write.prefixes().isEmpty() ? write.rows() : write.prefixes())
                                        .stream()
                                                .map(row -> row.get(0) instanceof Long id ? id : "_")
                                                .toList())
                        .toList()
                + batch.state().stream()
                        .map(change -> change.key().split("/", 2)[0])
                        .toList();
        world.note("    " + what);
        step("before it");
        destination.accept(batch);
        step("after it");
    }

    @Override
    public void evolve(Table table, Consumer<Table> destination) {
        step("before evolving " + table.name());
        destination.accept(table);
        step("after evolving " + table.name());
    }

    @Override
    public void drop(String table, Consumer<String> destination) {
        step("before dropping " + table);
        destination.accept(table);
        step("after dropping " + table);
    }

    @Override
    public void show(View view, Consumer<View> destination) {
        step("before putting " + view.name());
        destination.accept(view);
        step("after putting " + view.name());
    }

    @Override
    public void comment(String table, Map<String, String> comments, Consumer<Map<String, String>> destination) {
        step("before commenting on " + table);
        destination.accept(comments);
    }

    @Override
    public void beforeRead() {
        if (crashed) {
            throw new Crash();
        }
        failOneIn(odds.storeFailure() * 4, "on a read");
    }

    void step(String where) {
        if (crashed) {
            throw new Crash();
        }
        if (crashStep.getAsBoolean() || world.random.oneIn(odds.crash())) {
            crashed = true;
            noteFault("CRASH " + where);
            throw new Crash();
        }
        failOneIn(odds.storeFailure(), where);
    }

    private void failOneIn(int chance, String where) {
        if (world.random.oneIn(chance)) {
            ErrorCode code = world.random.oneIn(3) ? ErrorCode.DESTINATION_REFUSED : ErrorCode.DESTINATION_UNAVAILABLE;
            noteFault(code + " " + where);
            throw new SyncException(code, "The simulation failed this call.", "Run again.");
        }
    }

    private void noteFault(String event) {
        disturbed = true;
        world.note("  ! " + event);
    }

    private String shown(Request request) {
        return world.lists.stream()
                .filter(tracked -> request.isFor(tracked.list))
                .findFirst()
                .map(tracked -> tracked.table
                        + request.path().substring(tracked.list.graphPath().length()))
                .orElseGet(() -> request.path().substring(request.path().lastIndexOf('/')));
    }
}
