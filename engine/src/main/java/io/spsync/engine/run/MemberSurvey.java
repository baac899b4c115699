package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.schema.CombinedTables;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SourceCache;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the columns of every list of a combined table, when it needs a new name.
 *
 * @param select finds all the config's lists, whatever this run's shard and options are
 */
public record MemberSurvey(Supplier<List<ListSelection>> select, SourceCache cache, int threads)
        implements Function<String, List<CombinedTables.Member>> {
    private record Answer(
            CombinedTables.@Nullable Member member,
            @Nullable SyncException failure) {}

    /** A list that cannot be read has no say, unless so many are unavailable that the rest could be a minority. */
    @Override
    public List<CombinedTables.Member> apply(String tableStem) {
        List<ListSelection.Ready> lists = select.get().stream()
                .filter(ListSelection.Ready.class::isInstance)
                .map(ListSelection::ready)
                .filter(list -> list.selected().combined()
                        && list.selected().tableStem().equals(tableStem))
                .toList();
        List<Answer> answers = Workers.map(
                threads,
                lists,
                list -> new Answer(
                        new CombinedTables.Member(
                                list.selected(),
                                list.first(),
                                cache.columnsNow(
                                        list.selected().list(), list.first().inferredById(), false)),
                        null),
                (list, failure) -> new Answer(null, failure));
        SyncException.throwIfInterrupted();
        List<SyncException> outages = answers.stream()
                .flatMap(answer -> Stream.ofNullable(answer.failure()))
                .filter(failure -> failure.code() == ErrorCode.SOURCE_UNAVAILABLE)
                .toList();
        if (outages.size() * 2 > lists.size()) {
            throw outages.get(0);
        }
        return answers.stream()
                .flatMap(answer -> Stream.ofNullable(answer.member()))
                .toList();
    }
}
