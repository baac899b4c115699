package io.spsync.engine.run;

import io.spsync.engine.privacy.Retention;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.RunContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Chooses the lists whose deleted rows a run purges: its own, and unless it is narrowed, those that it does not read. */
final class Purges {
    private final Optional<Retention> retention;
    private final RunSelection selection;

    Purges(RunContext context, RunSelection selection) {
        this.retention = Retention.of(context, selection.replication());
        this.selection = selection;
    }

    /** Before the lists run. */
    void prepare() {
        retention.ifPresent(Retention::noteSlowClock);
    }

    /** After the lists have run. Returns warnings. */
    List<String> run(Consumer<ListKey> purged) {
        return retention
                .map(rule -> rule.purge(
                        selection.stored().stream()
                                .filter(selection.selects().or(state -> takesUnread(rule, state)))
                                .toList(),
                        purged))
                .orElse(List.of());
    }

    Optional<String> forecast(ListState state) {
        return retention.flatMap(rule -> rule.forecast(state));
    }

    List<String> forecastUnread() {

        return retention.stream()
                .flatMap(rule -> selection.stored().stream()
                        .filter(selection.selects().negate().and(state -> takesUnread(rule, state)))
                        .flatMap(state -> rule.forecast(state).stream()))
                .toList();
    }

    private boolean takesUnread(Retention rule, ListState state) {
        return selection.maintains(state) && rule.covers(state);
    }
}
