package io.spsync.app.spreadsheet;

import io.spsync.app.output.Formats;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the cells that a file cannot show as they are stored, and tells where the first of each kind is. */
final class CellNotes {
    private record Subject(String sheet, String column, String what) {}

    private record Tally(long firstRow, long count) {}

    private final Map<Subject, Tally> tallies = new LinkedHashMap<>();
    private final List<String> others = new ArrayList<>();

    /** @param row as Excel numbers it */
    void add(String sheet, Heading column, long row, String what) {
        tallies.merge(
                new Subject(sheet, column.title(), what),
                new Tally(row, 1),
                (first, next) -> new Tally(first.firstRow(), first.count() + 1));
    }

    void add(String sentence) {
        others.add(sentence);
    }

    List<String> sentences() {
        List<String> all = new ArrayList<>(others);
        tallies.forEach((subject, tally) -> all.add(subject.sheet() + ", column '" + subject.column() + "', "
                + Formats.count(tally.count(), "cell") + " from row " + tally.firstRow() + ": " + subject.what()));
        return all;
    }
}
