package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known to be wrong with one copy. It outlives the history's entries, and only a task that shows it mended
 * removes any of it. It is stored as JSON under these names.
 *
 * @param problems what failed the last run as a whole
 * @param failed the lists whose last run failed
 * @param partly whether the last run of all lists copied some of them
 * @param differing the lists whose last comparison found differences
 * @param rechecked the labels of those that were compared again after a run, which is done once
 */
public record OpenProblems(
        List<Problem> problems,
        List<Outcome.OfList> failed,
        boolean partly,
        List<Outcome.OfList> differing,
        List<String> rechecked) {
    static final OpenProblems NONE = new OpenProblems(List.of(), List.of(), false, List.of(), List.of());

    public List<Outcome.Failure> failures() {
        return Outcome.Failure.of(problems, failed);
    }

    public boolean has(Problem problem) {
        return failures().stream().anyMatch(failure -> failure.problem().equals(problem));
    }

    public long differences() {
        return differing.stream().mapToLong(Outcome.OfList::differences).sum();
    }

    Optional<Health> health() {
        if (!problems.isEmpty() || !failed.isEmpty()) {
            return Optional.of(partly && problems.isEmpty() ? Health.PARTLY : Health.FAILED);
        }
        return differing.isEmpty() ? Optional.empty() : Optional.of(Health.DIFFERS);
    }

    OpenProblems after(Outcome outcome) {
        if (outcome.task().copies()) {
            return afterRun(outcome);
        }
        List<Outcome.OfList> done = outcome.lists().stream()
                .filter(list -> list.problems().isEmpty())
                .toList();
        if (outcome.task() == Task.DROP || outcome.task() == Task.RETIRE) {
            Function<Outcome.OfList, String> part =
                    outcome.task() == Task.DROP ? Outcome.OfList::table : Outcome.OfList::site;
            Predicate<Outcome.OfList> stays = list -> done.stream().map(part).noneMatch(part.apply(list)::equals);
            return new OpenProblems(
                    problems,
                    failed.stream().filter(stays).toList(),
                    partly,
                    differing.stream().filter(stays).toList(),
                    rechecked);
        }
        if (!outcome.task().compares()) {
            return this;
        }
        Stream<Outcome.OfList> found = outcome.lists().stream().filter(list -> list.differences() > 0);
        List<String> again = outcome.task() == Task.RECHECK
                ? Stream.concat(rechecked.stream(), labels(done).stream()).toList()
                : rechecked.stream()
                        .filter(Predicate.not(labels(done)::contains))
                        .toList();
        return new OpenProblems(problems, failed, partly, replaced(differing, done, found.toList()), again);
    }

    /** The tables of the differing lists that this run wrote to, and so may have mended. */
    List<String> toRecheck(Outcome run) {
        Set<String> suspect = labels(differing);
        return run.lists().stream()
                .filter(list -> run.task().copies() && list.problems().isEmpty() && list.rowsWritten() > 0)
                .filter(list -> suspect.contains(list.label()) && !rechecked.contains(list.label()))
                .map(Outcome.OfList::table)
                .distinct()
                .toList();
    }

    private OpenProblems afterRun(Outcome run) {
        List<Outcome.OfList> done =
                run.lists().stream().filter(list -> list.problems().isEmpty()).toList();
        List<Outcome.OfList> failing =
                run.lists().stream().filter(Outcome.OfList::failed).toList();
        List<Problem> ofAll = run.problems().stream()
                .filter(problem -> !problem.isCancellation())
                .toList();
        if (run.narrowed() || !run.problems().isEmpty() || run.health() == Health.CANCELLED) {
            return new OpenProblems(
                    ofAll.isEmpty() && done.isEmpty() ? problems : ofAll,
                    replaced(failed, done, failing),
                    partly || !done.isEmpty(),
                    differing,
                    rechecked);
        }
        // A list that a whole run did not name is no longer copied, unless a failure hides which lists there are.
        boolean namesAll = run.lists().stream().noneMatch(list -> list.table().isEmpty());
        Set<String> copied = labels(run.lists());
        return new OpenProblems(
                List.of(),
                failing,
                !done.isEmpty(),
                differing.stream()
                        .filter(list -> !namesAll || copied.contains(list.label()))
                        .toList(),
                rechecked);
    }

    private static List<Outcome.OfList> replaced(
            List<Outcome.OfList> known, List<Outcome.OfList> cleared, List<Outcome.OfList> found) {
        Set<String> outdated =
                labels(Stream.concat(cleared.stream(), found.stream()).toList());
        return Stream.concat(known.stream().filter(list -> !outdated.contains(list.label())), found.stream())
                .toList();
    }

    private static Set<String> labels(List<Outcome.OfList> lists) {
        return lists.stream().map(Outcome.OfList::label).collect(Collectors.toSet());
    }
}
