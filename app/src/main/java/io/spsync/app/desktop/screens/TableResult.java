package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Outcome;
import io.spsync.app.output.Alike;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a task did with the lists of one table. */
public record TableResult(List<Outcome.OfList> lists, List<Long> counts) {
    /** Failures first, then differences. */
    static List<TableResult> of(Outcome outcome) {
        return Alike.by(outcome.lists(), list -> list.table().isEmpty() ? list : list.table()).stream()
                .map(lists -> new TableResult(
                        lists,
                        lists.stream()
                                .map(outcome::counts)
                                .reduce(TableResult::sum)
                                .orElseThrow()))
                .sorted(Comparator.comparing((TableResult table) -> table.failed() == 0)
                        .thenComparing(table -> table.lists.stream().allMatch(list -> list.differences() == 0)))
                .toList();
    }

    public Outcome.OfList first() {
        return lists.get(0);
    }

    public long failed() {
        return lists.stream().filter(Outcome.OfList::failed).count();
    }

    public List<String> views() {
        return lists.stream()
                .map(Outcome.OfList::view)
                .filter(view -> !view.isEmpty())
                .distinct()
                .toList();
    }

    String words() {
        return lists.stream()
                .map(list -> list.title() + " " + list.table() + " " + list.site())
                .collect(Collectors.joining(" "));
    }

    private static List<Long> sum(List<Long> some, List<Long> others) {
        return IntStream.range(0, some.size())
                .mapToObj(i -> some.get(i) + others.get(i))
                .toList();
    }
}
