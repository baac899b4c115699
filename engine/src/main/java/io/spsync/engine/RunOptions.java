package io.spsync.engine;

import java.util.List;

/**
 * What one run does differently.
 *
 * @param lists only these, by internal name, title, id or table; all when empty
 * @param fullRefresh read everything again, and mend whatever differs
 * @param confirmConfig go on although the settings come from another {@link Replication#origin} than the last run's
 */
public record RunOptions(
        List<String> lists, boolean fullRefresh, boolean allowMassDelete, Shard shard, boolean confirmConfig) {
    public static final RunOptions DEFAULT = new RunOptions(List.of(), false, false);

    public RunOptions(List<String> lists, boolean fullRefresh, boolean allowMassDelete, Shard shard) {
        this(lists, fullRefresh, allowMassDelete, shard, false);
    }

    public RunOptions(List<String> lists, boolean fullRefresh, boolean allowMassDelete) {
        this(lists, fullRefresh, allowMassDelete, Shard.WHOLE);
    }
}
