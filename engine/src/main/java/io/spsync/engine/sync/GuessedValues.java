package io.spsync.engine.sync;

import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.state.ListState;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Mends a copy from state format 1, whose writer guessed days and separators and gave a lookup its target's value as
 * Graph wrote it. Most guesses were right, so a list is read again at once only if a sample shows a wrong one.
 */
final class GuessedValues {
    private static final int SAMPLE_SIZE = 20;
    private static final String SEPARATOR_ISSUE = "reads differently in different locales";

    private GuessedValues() {}

    /** Before lookups are followed. */
    static void prepare(Job job) {
        ListState state = job.state();
        if (state.valuesCheckedAt == 0) {
            state.valuesCheckedAt = state.reconciledAt;
        }
        state.guessesChecked |= job.survey().isEmpty(job.main().name());
        if (!state.guessesChecked
                && job.plan().layout().sources().stream()
                        .anyMatch(column -> column.lookup() != null
                                && !column.lookup().column().equals("Title"))) {
            state.lookupCursors = Map.of();
        }
    }

    static void check(Job job, Consumer<List<Integer>> fetch) {
        List<String> columns = job.plan().layout().fields().stream()
                .filter(field -> wasGuessed(job, field.source()))
                .map(field -> field.columns().get(0).name())
                .toList();
        if (!columns.isEmpty()) {
            if (hasSeparatorIssues(job, columns)) {
                job.state().oweReread();
            } else {
                sample(job, job.main().select(columns), fetch);
            }
        }
        job.state().guessesChecked = true;
    }

    private static void sample(Job job, Table guessed, Consumer<List<Integer>> fetch) {
        RoaringBitmap suspects = new RoaringBitmap();
        job.destination().scan(guessed, row -> {
            if (IntStream.range(1, row.size()).anyMatch(i -> isSuspect(row.get(i)))) {
                suspects.add(Keys.idOf(row));
            }
        });
        suspects.and(RowIds.scan(job.destination(), job.main().name()).live());
        int count = suspects.getCardinality();
        int size = Math.min(count, SAMPLE_SIZE);
        List<Integer> ids = IntStream.range(0, size)
                .mapToObj(i -> suspects.select((int) ((long) i * count / size)))
                .toList();
        job.state().owesDailyReread = count > size || job.target().history();
        if (!ids.isEmpty()) {
            var before = Set.copyOf(job.destination().read(guessed, Keys.of(ids)));
            fetch.accept(ids);
            if (!before.containsAll(job.destination().read(guessed, Keys.of(ids)))) {
                job.state().oweReread();
            }
        }
    }

    private static boolean wasGuessed(Job job, SourceColumn column) {
        ColumnKind kind = column.type().kind();
        return kind == ColumnKind.DATE
                ? job.target().zone() == null
                : column.formula() != null && (kind == ColumnKind.NUMBER || kind == ColumnKind.CURRENCY);
    }

    /** A number was misread only where {@code 1.234} stood for thousands. */
    private static boolean isSuspect(@Nullable Object value) {
        double size = value instanceof Number number ? Math.abs(number.doubleValue()) : 0;
        return value instanceof LocalDate || (size >= 1 && size < 1000);
    }

    private static boolean hasSeparatorIssues(Job job, List<String> columns) {
        AtomicBoolean found = new AtomicBoolean();
        if (job.state().hasIssues) {
            job.destination().scan(OwnTables.ISSUES.select(List.of("reason")), issue -> {
                if (job.state().mapping.issueTables().contains(issue.require(0, String.class))
                        && columns.contains(issue.require(2, String.class))
                        && String.valueOf(issue.get(issue.size() - 1)).contains(SEPARATOR_ISSUE)) {
                    found.set(true);
                }
            });
        }
        return found.get();
    }
}
