package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.core.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;

/**
 * One entry of the history, stored as JSON under these names.
 *
 * @param started in milliseconds since 1970
 * @param problems what failed the whole run
 */
public record Outcome(
        long number,
        Task task,
        long started,
        long millis,
        List<OfList> lists,
        List<String> warnings,
        List<Problem> problems) {
    /** @param examples of its differences */
    public record OfList(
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
            List<Problem> problems) {}

    /** An outage fails every list in the same words, which are worth reading once. */
    public record Failure(Problem problem, String lists) {}

    public long total(ToLongFunction<OfList> count) {
        return lists.stream().mapToLong(count).sum();
    }

    public long rowsWritten() {
        return total(list -> list.added() + list.changed() + list.deleted());
    }

    public List<String> views() {
        return lists.stream().map(OfList::view).filter(view -> !view.isEmpty()).toList();
    }

    public List<Failure> failures() {
        Map<Problem, StringJoiner> alike = new LinkedHashMap<>();
        problems.forEach(problem -> alike.put(problem, new StringJoiner(", ")));
        lists.forEach(list -> list.problems()
                .forEach(problem -> alike.computeIfAbsent(problem, first -> new StringJoiner(", "))
                        .add(list.title())));
        return alike.entrySet().stream()
                .map(entry -> new Failure(entry.getKey(), entry.getValue().toString()))
                .toList();
    }

    public Health health() {
        List<Failure> failures = failures();
        if (failures.stream().anyMatch(failure -> failure.problem().code() == ErrorCode.CANCELLED)) {
            return Health.CANCELLED;
        } else if (!failures.isEmpty()) {
            return lists.stream().anyMatch(list -> list.problems().isEmpty()) ? Health.PARTLY : Health.FAILED;
        } else if (task.copies()) {
            return Health.GOOD;
        }
        return total(OfList::differences) > 0 ? Health.DIFFERS : Health.MATCHES;
    }
}
