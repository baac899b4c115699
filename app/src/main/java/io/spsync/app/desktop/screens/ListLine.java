package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.OpenProblems;
import io.spsync.app.desktop.runs.Outcome;
import io.spsync.engine.CatalogList;
import io.spsync.engine.Frozen;
import io.spsync.engine.ListName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One list of the copy, or one that could not be copied.
 *
 * @param table empty if it has none
 * @param rows null until they have been counted
 * @param problem why its last run failed; empty if that is not known
 */
public record ListLine(
        String site,
        String title,
        String table,
        boolean combined,
        State state,
        @Nullable Long rows,
        @Nullable Instant lastChecked,
        String problem,
        List<Frozen> frozen) {
    /** In the order in which they deserve attention. */
    public enum State {
        FAILED("Failed", "bad"),
        DIFFERS("Differences", "warn"),
        UNFINISHED("Not finished", "warn"),
        COPIED("Copied", "good"),
        LEFT("No longer copied", "idle");

        private final String label;
        private final String tone;

        State(String label, String tone) {
            this.label = label;
            this.tone = tone;
        }

        public String label() {
            return label;
        }

        public String tone() {
            return tone;
        }
    }

    /** What the copy says of each list, with the trouble that the app knows of. The worst come first. */
    static List<ListLine> all(List<CatalogList> lists, Map<ListName, List<Frozen>> frozen, OpenProblems trouble) {
        Map<String, Outcome.OfList> failed = new LinkedHashMap<>();
        trouble.failed().forEach(list -> failed.put(list.label(), list));
        Set<String> differing =
                trouble.differing().stream().map(Outcome.OfList::label).collect(Collectors.toSet());
        List<ListLine> lines = new ArrayList<>();
        for (CatalogList list : lists) {
            String label = list.listName().label();
            Outcome.OfList failure = list.state().isCopied() ? failed.remove(label) : null;
            lines.add(new ListLine(
                    list.siteUrl(),
                    list.title(),
                    list.table(),
                    list.combined(),
                    stateOf(list, failure != null || !trouble.problems().isEmpty(), differing.contains(label)),
                    list.rows(),
                    list.lastChecked(),
                    failure == null ? "" : failure.problems().get(0).problem(),
                    frozen.getOrDefault(list.listName(), List.of())));
        }
        failed.values()
                .forEach(list -> lines.add(new ListLine(
                        list.site(),
                        list.title(),
                        list.table(),
                        list.combined(),
                        State.FAILED,
                        null,
                        null,
                        list.problems().get(0).problem(),
                        List.of())));
        return lines.stream()
                .sorted(Comparator.comparing(ListLine::state)
                        .thenComparing(line -> line.frozen().isEmpty())
                        .thenComparing(ListLine::table)
                        .thenComparing(ListLine::site))
                .toList();
    }

    String words() {
        return String.join(" ", site, title, table, state.label(), frozen.isEmpty() ? "" : "frozen");
    }

    private static State stateOf(CatalogList list, boolean failed, boolean differs) {
        if (!list.state().isCopied()) {
            return State.LEFT;
        } else if (failed || list.state() == CatalogList.State.FAILING) {
            return State.FAILED;
        } else if (differs) {
            return State.DIFFERS;
        }
        return list.lastChecked() == null ? State.UNFINISHED : State.COPIED;
    }
}
