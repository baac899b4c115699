package io.spsync.app.desktop.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.app.output.Alike;
import io.spsync.core.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One entry of the history, stored as JSON under these names.
 *
 * @param narrowed whether it was limited to some lists
 * @param copy the {@link SavedReplication#copy} that it worked on
 * @param settingsVersion the {@link SavedReplication#settingsVersion} that it worked under
 * @param started in milliseconds since 1970
 * @param units what it used of SharePoint's quota
 * @param notes what every run repeats while nothing is wrong
 * @param problems what failed the whole run
 */
public record Outcome(
        long number,
        Task task,
        boolean narrowed,
        String copy,
        long settingsVersion,
        long started,
        long millis,
        long units,
        List<OfList> lists,
        List<String> warnings,
        List<String> notes,
        List<Problem> problems) {
    /** Ends a task that was under way when the process died. */
    static final Problem CUT_OFF = new Problem(
            ErrorCode.CANCELLED,
            "The app ended before this did.",
            "What it wrote in its last second may be missing from its counts.");

    /**
     * @param label tells it from the other lists, from run to run
     * @param examples of its differences
     */
    public record OfList(
            String label,
            String site,
            String title,
            String table,
            String view,
            long added,
            long changed,
            long deleted,
            long compared,
            long differences,
            long repaired,
            List<String> examples,
            List<Problem> problems) {
        /** Whether it shares its table with the like lists of other sites. */
        public boolean combined() {
            return !table.isEmpty() && !label.equals(table);
        }

        /** Tells it from the others in a sentence. */
        public String name() {
            return combined() ? title + " on " + site : title;
        }

        public long rowsWritten() {
            return added + changed + deleted;
        }

        /** Stands in a form for this list with these very problems. */
        public String consent() {
            return UUID.nameUUIDFromBytes((label + problems).getBytes(UTF_8)).toString();
        }

        public boolean failed() {
            return problems.stream().anyMatch(problem -> !problem.isCancellation());
        }
    }

    /** An outage fails every list in the same words, which are worth reading once. */
    public record Failure(Problem problem, List<OfList> lists) {
        public static final int MOST_SHOWN = 8;

        static List<Failure> of(List<Problem> ofAll, List<OfList> lists) {
            Map<Problem, List<OfList>> alike = new LinkedHashMap<>();
            ofAll.forEach(problem -> alike.put(problem, new ArrayList<>()));
            lists.forEach(list -> list.problems()
                    .forEach(problem -> alike.computeIfAbsent(problem, first -> new ArrayList<>())
                            .add(list)));
            return alike.entrySet().stream()
                    .map(entry -> new Failure(entry.getKey(), entry.getValue()))
                    .toList();
        }

        /** As many as a page shows. One of each kind comes first, so that 300 alike cannot hide another. */
        public static List<Failure> first(List<Failure> all) {
            return Stream.concat(
                            Alike.by(all, failure -> failure.problem().code()).stream()
                                    .map(alike -> alike.get(0)),
                            all.stream())
                    .distinct()
                    .limit(MOST_SHOWN)
                    .toList();
        }

        public String titles() {
            return Alike.some(lists.stream().map(OfList::name).toList());
        }
    }

    public boolean isOfCopy(SavedReplication saved) {
        return copy.equals(saved.copy());
    }

    public boolean isOfSettings(SavedReplication saved) {
        return settingsVersion == saved.settingsVersion();
    }

    public long total(ToLongFunction<OfList> count) {
        return lists.stream().mapToLong(count).sum();
    }

    public long rowsWritten() {
        return total(OfList::rowsWritten);
    }

    /** Compared and differences, then added, changed and deleted, as far as the task has them. */
    public List<Long> counts(OfList list) {
        return Stream.concat(
                        task.compares() ? Stream.of(list.compared(), list.differences()) : Stream.empty(),
                        task.writesRows() ? Stream.of(list.added(), list.changed(), list.deleted()) : Stream.empty())
                .toList();
    }

    public String stoppedBy(Problem cancellation) {
        String cause = cancellation.equals(CUT_OFF) ? CUT_OFF.problem() : "It was stopped.";
        if (!task.writesRows()) {
            return cause;
        }
        return cause + " What it had copied is kept, and the next run goes on from there."
                + (cancellation.equals(CUT_OFF) ? " " + CUT_OFF.remedy() : "");
    }

    public List<Failure> failures() {
        return Failure.of(problems, lists);
    }

    public Health health() {
        List<Failure> failures = failures();
        if (failures.stream().anyMatch(failure -> failure.problem().isCancellation())) {
            return Health.CANCELLED;
        } else if (!failures.isEmpty()) {
            boolean some = problems.isEmpty()
                    && lists.stream().anyMatch(list -> list.problems().isEmpty());
            return some ? Health.PARTLY : Health.FAILED;
        } else if (!task.compares()) {
            return Health.GOOD;
        }
        return total(OfList::differences) > 0 ? Health.DIFFERS : Health.MATCHES;
    }
}
