package io.spsync.engine.run;

import io.spsync.core.Due;
import io.spsync.engine.CatalogList;
import io.spsync.engine.Frozen;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.ListStatus;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.reporting.FrozenParts;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.HeldLists;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Issues;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the destination says of a replication's lists, without SharePoint. */
public record CopyStatus(CopyContext copy) {
    public List<ListStatus> lists() {
        List<ListState> states = copy.lists();
        ToLongFunction<Mapping> issues = Issues.counts(copy.destination());
        Map<String, String> failures = RunLog.failuresSinceChecked(
                copy.destination(), states, copy.time().now());
        Function<ListState, Optional<CatalogList>> entries =
                new StoredCatalog(copy.destination(), copy.replication()).entries();
        boolean costly = copy.destination().capabilities().commits().costly();
        return states.stream()
                .map(state -> {
                    Optional<CatalogList.State> standing = entries.apply(state).map(CatalogList::state);
                    // Where commits are costly, the idle run that ends a failure may save no new time.
                    boolean recovered = costly && standing.equals(Optional.of(CatalogList.State.ACTIVE));

                    Instant checked = CheckTimes.instant(state.lastCurrent());
                    boolean misdated =
                            Due.isFuture(state.lastCurrent(), copy.time().now());
                    Optional<Long> rows = new ItemTable(copy.destination(), state.mapping()).countLive();
                    return new ListStatus(
                            state.listName(),
                            checked,
                            CheckTimes.instant(state.times().last(Check.CHANGED)),
                            checked == null || misdated
                                    ? null
                                    : Duration.between(checked, copy.time().now()),
                            rows.orElse(0L),
                            issues.applyAsLong(state.mapping()),
                            state.unfinished() || rows.isEmpty() || misdated,
                            recovered ? null : failures.get(state.listName().label()),
                            FrozenParts.of(copy.destination(), state),
                            standing.map(CatalogList.State::isCopied).orElse(true));
                })
                .toList();
    }

    public List<Held> held() {
        List<ListState> holding = copy.lists().stream()
                .filter(state -> !state.mapping().withheld().holding().columns().isEmpty())
                .toList();
        Function<ListState, Optional<CatalogList>> entries = holding.isEmpty()
                ? state -> Optional.empty()
                : new StoredCatalog(copy.destination(), copy.replication()).entries();
        Stream<Held> columns = holding.stream()
                .filter(state -> entries.apply(state)
                        .map(list -> list.state().isCopied())
                        .orElse(true))
                .flatMap(state -> state.mapping().withheld().holding().of(state.listName()).stream());
        Stream<Held> lists = copy.store().all(HeldLists.prefix(copy.replication()), StateFormat.HELD_LISTS).stream()
                .flatMap(site -> site.value().all().stream())
                .sorted(Comparator.comparing(list -> list.list().siteUrl()));
        return Stream.concat(columns, lists).toList();
    }

    public Map<ListName, List<Frozen>> frozen() {
        return copy.lists().stream()
                .collect(Collectors.toMap(
                        ListState::listName,
                        state -> FrozenParts.of(copy.destination(), state),
                        (first, second) ->
                                Stream.concat(first.stream(), second.stream()).toList()));
    }
}
