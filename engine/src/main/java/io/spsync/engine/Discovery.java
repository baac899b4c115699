package io.spsync.engine;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.source.SourceColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do, found without writing anything.
 *
 * @param idleUnits the quota that one run uses when nothing has changed
 * @param dailyUnits the quota that the once-a-day checks add, by the lists' sizes so far
 * @param unreadChanges sentences for what the next run would do to the tables of lists that it does not read
 * @param pollUnits the part of {@code idleUnits} that {@link Engine#poll} spends every time, and not only at a recheck
 * @param unsizedLists how many lists have yet to be copied, so that the units leave out their items
 */
public record Discovery(
        List<ListPlan> lists,
        List<OtherList> others,
        List<String> warnings,
        long idleUnits,
        long dailyUnits,
        List<String> unreadChanges,
        long pollUnits,
        int unsizedLists) {
    /** @param changes sentences for what the next run would create, fork, erase or read again */
    public record ListPlan(
            ListName list,
            List<Copied> copied,
            List<Skipped> skipped,
            List<String> changes,
            List<String> warnings,
            @Nullable SyncException failure) {}

    /**
     * @param table the list's table, or the child table of a column with many values
     * @param log the table of an append-only column's entries
     * @param mask null when its values are copied in clear
     */
    public record Copied(
            SourceColumn source,
            String table,
            List<Column> columns,
            @Nullable String log,
            ListSettings.@Nullable Mask mask) {}

    /** @param builtIn whether it is one of the columns that every list has */
    public record Skipped(SourceColumn source, String reason, boolean builtIn) {}

    /** A list of a configured site that is not copied. */
    public record OtherList(String siteUrl, String title, String reason) {}
}
