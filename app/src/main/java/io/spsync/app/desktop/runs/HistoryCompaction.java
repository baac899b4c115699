package io.spsync.app.desktop.runs;

import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Shortens an earlier entry of the history, whose file is written whole after every run. Its totals stay, as do each
 * table that was written to and each list of a table that was in trouble.
 */
final class HistoryCompaction {
    private static final int MOST_LISTS = 100;

    private HistoryCompaction() {}

    static Outcome of(Outcome whole) {
        if (whole.lists().size() <= MOST_LISTS
                || !(whole.task().copies() || whole.task().compares())) {
            return whole;
        }
        List<Outcome.OfList> kept = new ArrayList<>();
        List<Outcome.OfList> idle = new ArrayList<>();
        for (List<Outcome.OfList> lists :
                Alike.by(whole.lists(), list -> list.table().isEmpty() ? list : list.table())) {
            Outcome.OfList first = lists.get(0);
            if (first.table().isEmpty()
                    || lists.stream().anyMatch(list -> !list.problems().isEmpty() || list.differences() > 0)) {
                kept.addAll(lists);
            } else {
                Outcome.OfList table =
                        lists.size() == 1 ? first : sum(first.title(), first.table(), first.view(), lists);
                (table.rowsWritten() > 0 ? kept : idle).add(table);
            }
        }
        kept.addAll(
                idle.size() > MOST_LISTS
                        ? List.of(sum(Formats.count(idle.size(), "table") + " with no change", "", "", idle))
                        : idle);
        return new Outcome(
                whole.number(),
                whole.task(),
                whole.narrowed(),
                whole.copy(),
                whole.settingsVersion(),
                whole.started(),
                whole.millis(),
                whole.units(),
                kept,
                whole.warnings(),
                whole.notes(),
                whole.problems());
    }

    private static Outcome.OfList sum(String title, String table, String view, List<Outcome.OfList> lists) {
        return new Outcome.OfList(
                table,
                "",
                title,
                table,
                view,
                total(lists, Outcome.OfList::added),
                total(lists, Outcome.OfList::changed),
                total(lists, Outcome.OfList::deleted),
                total(lists, Outcome.OfList::compared),
                0,
                total(lists, Outcome.OfList::repaired),
                List.of(),
                List.of());
    }

    private static long total(List<Outcome.OfList> lists, ToLongFunction<Outcome.OfList> count) {
        return lists.stream().mapToLong(count).sum();
    }
}
