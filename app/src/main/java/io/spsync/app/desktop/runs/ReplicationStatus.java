package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a replication stands at one moment. Every page takes what it says of a replication from one of these, so that no
 * two parts of a page, and no two pages, can disagree.
 *
 * @param queued the tasks that wait for the one under way
 * @param history newest first, of earlier settings and destinations too
 * @param trouble of the copy that {@code saved} names
 * @param historyProblem why the history is not being stored
 */
public record ReplicationStatus(
        SavedReplication saved,
        @Nullable Activity underWay,
        List<Task> queued,
        List<Outcome> history,
        List<Day> days,
        OpenProblems trouble,
        @Nullable Problem historyProblem,
        Optional<Instant> nextRun) {
    public Health health() {
        if (underWay != null) {
            return Health.RUNNING;
        }
        return trouble.health()
                .or(() -> ofThisCopy()
                        // A task that looked at a few lists says nothing good of the others.
                        .filter(outcome -> outcome.task().copies() || !outcome.narrowed())
                        .findFirst()
                        .map(this::healthAfter))
                .orElse(ofThisCopy().anyMatch(outcome -> outcome.task() == Task.MOVE) ? Health.EDITED : Health.NEW);
    }

    public Optional<Outcome> latest() {
        return ofThisCopy().findFirst();
    }

    public Optional<Outcome> lastRun() {
        return runs().stream().findFirst();
    }

    /** Those of this copy, newest first. The runs before a move were of the same copy, in its old place. */
    public List<Outcome> runs() {
        long moved = ofThisCopy()
                .filter(outcome ->
                        outcome.task() == Task.MOVE && outcome.problems().isEmpty())
                .mapToLong(Outcome::number)
                .max()
                .orElse(0);
        return history.stream()
                .filter(outcome -> outcome.task().copies() && (outcome.isOfCopy(saved) || outcome.number() < moved))
                .toList();
    }

    private Health healthAfter(Outcome outcome) {
        if (!outcome.isOfSettings(saved)) {
            return Health.EDITED;
        }
        // With no trouble left, the differences that it found have been mended since.
        return outcome.health() == Health.DIFFERS ? Health.GOOD : outcome.health();
    }

    private Stream<Outcome> ofThisCopy() {
        return history.stream().filter(outcome -> outcome.isOfCopy(saved));
    }
}
