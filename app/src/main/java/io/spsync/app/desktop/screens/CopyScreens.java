package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.engine.StoredCopy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A look at the copy: its rows, its schema, and the values that could not be stored. */
public record CopyScreens(Replications replications) {
    /** @param table null if the copy has none, or none of the name that was asked for */
    public record Found(
            String location, List<String> tables, @Nullable CopyTable table, Excerpt excerpt) {
        static final Found NOTHING = new Found("", List.of(), null, Excerpt.NONE);
    }

    public record Look(
            ReplicationStatus status, Found found, @Nullable Problem problem) {}

    public void addTo(Routes routes) {
        add(routes, "rows", (open, request) -> table(open, request.text("table"), true));
        add(routes, "schema", (open, request) -> table(open, request.text("table"), false));
        add(routes, "issues", (open, request) -> issues(open));
    }

    private void add(Routes routes, String page, BiFunction<OpenCopy, PageRequest, Found> read) {
        routes.get(page, request -> {
            Copies.Seen<Found> seen =
                    new Copies(replications).look(request, (open, status) -> read.apply(open, request));
            Found found = Objects.requireNonNullElse(seen.found(), Found.NOTHING);
            return Response.page("replication/" + page, new Look(seen.status(), found, seen.problem()));
        });
    }

    /** @param asked empty for the first */
    private static Found table(OpenCopy open, String asked, boolean withRows) {
        Map<String, Supplier<CopyTable>> tables = CopyTable.all(open);
        Optional<CopyTable> table = tables.entrySet().stream()
                .filter(each -> asked.isEmpty() || each.getKey().equals(asked))
                .findFirst()
                .map(each -> each.getValue().get());
        Excerpt excerpt = table.filter(each -> withRows)
                .flatMap(CopyTable::readable)
                .map(shape -> Excerpt.read(open.destination(), shape, row -> true))
                .orElse(Excerpt.NONE);
        return new Found(open.destination().location(), List.copyOf(tables.keySet()), table.orElse(null), excerpt);
    }

    private static Found issues(OpenCopy open) {
        Set<String> own = open.stored().status().stream()
                .filter(list -> list.openIssues() > 0)
                .map(list -> list.list().label())
                .collect(Collectors.toSet());
        Excerpt excerpt = Excerpt.read(
                open.destination(), StoredCopy.issuesTable(), row -> own.contains(row.require(0, String.class)));
        return new Found(open.destination().location(), List.of(), null, excerpt);
    }
}
