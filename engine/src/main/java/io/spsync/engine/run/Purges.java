package io.spsync.engine.run;

import io.spsync.engine.RunOptions;
import io.spsync.engine.privacy.Retention;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.RunContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Chooses the lists whose deleted rows a run purges: its own, and unless it is narrowed, those that it does not read. */
final class Purges {
    private final Optional<Retention> retention;
    private final RunSelection selection;
    private final RunOptions options;

    Purges(RunContext context, RunSelection selection, RunOptions options) {
        this.retention = Retention.of(context, selection.context().replication());
        this.selection = selection;
        this.options = options;
    }

    /** Before the lists run. */
    void prepare() {
        retention.ifPresent(Retention::noteSlowClock);
    }

    /** After the lists have run. Returns warnings. */
    List<String> run(Consumer<ListKey> purged) {
        return retention
                .map(rule -> {
                    Set<ListKey> read = read();
                    return rule.purge(
                            selection.stored().stream()
                                    .filter(state -> read.contains(key(state)) || takesUnread(rule, state))
                                    .toList(),
                            purged);
                })
                .orElse(List.of());
    }

    Optional<String> forecast(ListState state) {
        return retention.flatMap(rule -> rule.forecast(state));
    }

    List<String> forecastUnread() {
        Set<ListKey> read = read();
        return retention.stream()
                .flatMap(rule -> selection.stored().stream()
                        .filter(state -> !read.contains(key(state)) && takesUnread(rule, state))
                        .flatMap(state -> rule.forecast(state).stream()))
                .toList();
    }

    private boolean takesUnread(Retention rule, ListState state) {
        return !options.isNarrowed() && ShardAssignment.takes(options.shard(), state) && rule.covers(state);
    }

    private Set<ListKey> read() {
        return selection.lists().stream()
                .filter(ListSelection.Ready.class::isInstance)
                .map(list -> list.ready().selected().key())
                .collect(Collectors.toSet());
    }

    private ListKey key(ListState state) {
        return ListKey.of(selection.context().replication().name(), state);
    }
}
