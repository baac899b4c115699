package io.spsync.engine;

import io.spsync.core.SyncException;
import io.spsync.core.source.Usage;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * @param warnings those about a site or the whole run
 * @param deferred the lists that a poll did not make current because of its {@link PollLimits}; they are in {@code lists} too
 * @param held the new columns of the lists that it read, and the new lists, that wait for the config to name them
 */
public record RunReport(
        List<ListRun> lists,
        List<String> warnings,
        Usage usage,
        Duration time,
        Set<ListName> deferred,
        List<Held> held) {
    /**
     * The counts are of what was committed, also when the list then failed.
     *
     * @param view its reporting view, which this run made or found up to date
     */
    public record ListRun(
            ListName list,
            long added,
            long changed,
            long deleted,
            @Nullable String view,
            List<String> warnings,
            Duration time,
            @Nullable SyncException failure) {}
}
