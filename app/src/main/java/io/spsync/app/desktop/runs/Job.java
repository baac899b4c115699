package io.spsync.app.desktop.runs;

import io.spsync.engine.RunOptions;
import java.util.List;

/**
 * A task, and what it is limited to.
 *
 * @param tables those of the lists to work on; all when empty
 * @param site the address of the only site to work on; empty for all
 */
public record Job(Task task, List<String> tables, String site) {
    public static Job of(Task task) {
        return new Job(task, List.of(), "");
    }

    RunOptions options() {
        return new RunOptions(tables, false, task == Task.CONFIRMED_RUN).onSite(site.isEmpty() ? null : site);
    }
}
