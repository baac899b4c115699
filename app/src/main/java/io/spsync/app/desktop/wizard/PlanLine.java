package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.Problem;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.engine.Discovery;
import io.spsync.engine.ListName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the next run will do to one table, however many sites share it. A failure has a line of its own.
 *
 * @param sites says which sites it is about; empty for a table of one list
 */
public record PlanLine(
        String title,
        String sites,
        List<String> changes,
        List<String> warnings,
        @Nullable Problem problem) {
    /** Failures first, those that say the same of many sites as one. */
    public static List<PlanLine> of(List<Discovery.ListPlan> lists) {
        List<PlanLine> lines = new ArrayList<>();
        List<Discovery.ListPlan> failed =
                lists.stream().filter(list -> list.failure() != null).toList();
        for (List<Discovery.ListPlan> alike : Alike.groups(
                failed,
                list -> Alike.pattern(list.list(), problem(list).problem()),
                list -> list.list().toString())) {
            String title = alike.size() == 1
                    ? alike.get(0).list().title()
                    : Alike.names(alike.stream().map(Discovery.ListPlan::list).toList());
            lines.add(new PlanLine(title, "", List.of(), List.of(), problem(alike.get(0))));
        }
        for (List<Discovery.ListPlan> table : Alike.byTable(
                lists.stream().filter(list -> list.failure() == null).toList(), Discovery.ListPlan::list)) {
            lines.add(new PlanLine(
                    usualTitle(table),
                    table.get(0).list().combined() ? Formats.count(table.size(), "site") : "",
                    folded(table, Discovery.ListPlan::changes),
                    folded(table, Discovery.ListPlan::warnings),
                    null));
        }
        return lines;
    }

    static String usualTitle(List<Discovery.ListPlan> table) {
        return table.stream()
                .collect(Collectors.groupingBy(plan -> plan.list().title(), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private static Problem problem(Discovery.ListPlan list) {
        return Problem.of(Objects.requireNonNull(list.failure()));
    }

    private static List<String> folded(
            List<Discovery.ListPlan> table, Function<Discovery.ListPlan, List<String>> sentences) {
        if (table.size() == 1) {
            return sentences.apply(table.get(0));
        }
        List<Map.Entry<ListName, String>> all = table.stream()
                .flatMap(plan -> sentences.apply(plan).stream().map(text -> Map.entry(plan.list(), text)))
                .toList();
        return Alike.groups(all, said -> Alike.pattern(said.getKey(), said.getValue()), Map.Entry::getValue).stream()
                .map(alike -> {
                    String text = alike.get(0).getValue();
                    List<String> sites = alike.stream()
                            .map(said -> said.getKey().siteUrl())
                            .distinct()
                            .toList();
                    boolean same =
                            alike.stream().allMatch(said -> said.getValue().equals(text));
                    if (same && sites.size() == table.size()) {
                        return text;
                    }
                    return "In " + (sites.size() == 1 ? sites.get(0) : Formats.count(sites.size(), "site"))
                            + (same ? ": " : ", for example: ") + text;
                })
                .toList();
    }
}
