package io.spsync.app.desktop.runs;

import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task, and what it is limited to.
 *
 * @param tables those of the lists to work on; all when empty
 * @param site the address of the only site to work on; empty for all
 * @param action null for a task that the engine does with lists
 */
public record Job(
        Task task,
        List<String> tables,
        String site,
        @Nullable JobAction action) {
    public Job(Task task, List<String> tables, String site) {
        this(task, tables, site, null);
    }

    public static Job of(Task task, JobAction action) {
        return new Job(task, List.of(), "", action);
    }

    public static Job of(Task task) {
        return new Job(task, List.of(), "");
    }

    RunOptions options() {
        return new RunOptions(tables, false, task == Task.CONFIRMED_RUN, Shard.WHOLE, task == Task.REPLACING_RUN)
                .onSite(site.isEmpty() ? null : site);
    }
}
