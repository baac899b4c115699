package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Paged;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.engine.Catalog;
import io.spsync.engine.Event;
import io.spsync.engine.StoredCopy;
import java.util.List;

/** What the copy holds, table by table, and what has happened to it. */
public record ListScreens(Copies copies) {
    private static final int MOST_EVENTS = 5_000;

    /** @param table the combined table whose sites are shown; empty for all tables */
    public record Tables(String table, Paged<ListGroup> paged, boolean awaitsCatalog) {}

    public record Events(Paged<Event> paged, boolean cut) {}

    public void addTo(Routes routes) {
        routes.get(
                "tables",
                request -> Response.page(
                        "replication/tables",
                        copies.look(request, (open, status) -> tables(open.stored(), status, request))));
        routes.get(
                "events",
                request -> Response.page("replication/events", copies.look(request, (open, status) -> {
                    List<Event> events = open.stored().events(MOST_EVENTS);
                    return new Events(Paged.of(events, EventText::words, request), events.size() == MOST_EVENTS);
                })));
    }

    private static Tables tables(StoredCopy copy, ReplicationStatus status, PageRequest request) {
        String table = request.text("table");
        Catalog catalog = copy.catalog();
        List<ListLine> lines = ListLine.all(catalog.lists(), copy.frozen(), status.trouble());
        List<ListGroup> groups = table.isEmpty()
                ? ListGroup.byTable(lines)
                : lines.stream()
                        .filter(line -> line.table().equals(table))
                        .map(line -> new ListGroup(List.of(line)))
                        .toList();
        return new Tables(
                table,
                Paged.of(groups, ListGroup::words, request),
                catalog.lists().isEmpty() && copy.exists());
    }
}
