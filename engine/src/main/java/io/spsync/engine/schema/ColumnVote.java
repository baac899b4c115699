package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.select.SelectedList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The name and type that one list proposes for a column of a combined table.
 *
 * @param renamed whether the stem is from {@code rename_columns}
 * @param position among the list's own columns
 * @param forReports whether it wants a local time or a plain text beside it
 */
public record ColumnVote(
        SelectedList list,
        String sourceName,
        ColumnType type,
        String stem,
        boolean renamed,
        int position,
        boolean forReports) {
    private static final Comparator<ColumnVote> BY_SITE = Comparator.comparing(
                    (ColumnVote vote) -> vote.list.list().site().url())
            .thenComparing(vote -> vote.list.key().path());

    /**
     * One vote for each internal name and type, in the order in which they get their names: a renamed column before
     * others, a common one before a rare one, and a column's most common type first.
     * Ties go by the type's and the site's names, so the order of the votes never counts.
     */
    static List<ColumnVote> count(List<ColumnVote> votes) {
        return groups(votes, ColumnVote::sourceName).stream()
                .sorted(Comparator.comparing((List<ColumnVote> column) ->
                                !column.get(0).sourceName.equals("Title"))
                        .thenComparing(column -> column.stream().noneMatch(ColumnVote::renamed))
                        .thenComparing(column -> -column.size())
                        .thenComparing(column -> mostCommon(column, ColumnVote::position))
                        .thenComparing(column -> column.get(0).sourceName))
                .flatMap(column -> groups(column, vote -> family(vote.type)).stream()
                        .sorted(Comparator.comparing((List<ColumnVote> ofType) -> -ofType.size())
                                .thenComparing(ofType -> family(ofType.get(0).type)))
                        .map(ofType -> winner(ofType, column)))
                .toList();
    }

    /** The same for all types that share a column: every text, or number and currency. */
    static String family(ColumnType type) {
        ColumnKind kind = type.kind() == ColumnKind.CURRENCY ? ColumnKind.NUMBER : type.kind();
        return (type.multiple() ? "many " : "a ") + (ColumnMatcher.isText(kind) ? ColumnKind.TEXT : kind);
    }

    /** @param column the votes for all types of the same internal name */
    private static ColumnVote winner(List<ColumnVote> votes, List<ColumnVote> column) {
        List<ColumnVote> renamed = column.stream().filter(ColumnVote::renamed).toList();
        ColumnVote first = Collections.min(votes, BY_SITE);
        // In a tie CURRENCY sorts first, so that amounts stay exact.
        ColumnKind kind =
                ColumnKind.valueOf(mostCommon(votes, vote -> vote.type.kind().name()));
        boolean wide = ColumnMatcher.isText(kind)
                && votes.stream().anyMatch(vote -> vote.type.kind() != ColumnKind.SHORT_TEXT);
        return new ColumnVote(
                first.list,
                first.sourceName,
                new ColumnType(wide ? ColumnKind.TEXT : kind, first.type.multiple()),
                mostCommon(renamed.isEmpty() ? column : renamed, ColumnVote::stem),
                !renamed.isEmpty(),
                first.sourceName.equals("Title") ? -1 : mostCommon(column, ColumnVote::position),
                votes.stream().anyMatch(ColumnVote::forReports));
    }

    private static <K extends Comparable<K>> K mostCommon(List<ColumnVote> votes, Function<ColumnVote, K> part) {
        return part.apply(Collections.min(
                        groups(votes, part),
                        Comparator.comparing((List<ColumnVote> same) -> -same.size())
                                .thenComparing(same -> part.apply(same.get(0))))
                .get(0));
    }

    private static Collection<List<ColumnVote>> groups(List<ColumnVote> votes, Function<ColumnVote, ?> by) {
        return votes.stream().collect(Collectors.groupingBy(by)).values();
    }
}
