package io.spsync.engine.migrate;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.View;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.Replication;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.reporting.CombinedView;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.run.RemovedLists;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Presentation;
import io.spsync.engine.state.SharedSchema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives the target the source's views and SPSync's comments, as far as it holds them, and notes them in its state. */
record TargetReporting(Destination target, Replication replication, TargetState state, Consumer<String> notes) {
    void write() {
        List<ListState> lists = state.lists();
        for (ListState list : lists) {
            list.presentation().forgetComments();
            if (list.mapping().membership() == null) {
                listView(list);
            }
        }
        state.schemas()
                .forEach((key, schema) -> combinedView(
                        schema,
                        lists.stream()
                                .map(ListState::mapping)
                                .filter(mapping -> mapping.isIn(key))
                                .toList()));
        target.comments().ifPresent(comments -> comment(comments, lists));
    }

    private void listView(ListState list) {
        Presentation shown = list.presentation();
        if (keepsView(shown, list.mapping())) {
            View empty = ReportingView.empty(list);
            if (RemovedLists.hasEmptiedView(list)) {
                put(empty, shown);
                return;
            }
            View view =
                    new View(empty.name(), empty.table(), StandardColumns.DELETED_AT, empty.joins(), empty.origins());
            shown.viewWritten(ReportingView.digest(view));
            put(view, shown);
        }
    }

    private void combinedView(SharedSchema schema, List<Mapping> members) {
        Presentation shown = schema.presentation();
        if (keepsView(shown, schema.names())) {
            View view = CombinedView.of(
                    target,
                    schema,
                    target.describe(schema.names().table()).orElseThrow().columns(),
                    members,
                    target.describe(CatalogTables.LISTS.name()).isPresent(),
                    false);
            shown.viewWritten(ReportingView.digest(view));
            put(view, shown);
        }
    }

    /** Whether there is a view to make. If so, it shows {@code permitted_groups} just where its table has them. */
    private boolean keepsView(Presentation shown, Mapping mapping) {
        if (shown.viewColumns().isEmpty()) {
            return false;
        }
        if (target.views().isEmpty()) {
            notes.accept("The target's kind has no views, so the reporting views are not moved.");
        }
        Optional<StoredTable> table = target.views().flatMap(views -> target.describe(mapping.table()));
        if (table.isEmpty()) {
            shown.viewShows(List.of());
            shown.viewWritten("");
            return false;
        }
        String groups = PermissionColumns.GROUPS.name();
        boolean hasGroups = table.get().columns().contains(groups);
        shown.viewShows(Stream.concat(shown.viewColumns().stream(), Stream.of(groups))
                .distinct()
                .filter(column -> hasGroups || !column.equals(groups))
                .toList());
        return true;
    }

    /** A view over a column that someone dropped from the source cannot be made before a run has put that back. */
    private void put(View view, Presentation shown) {
        try {
            target.views().orElseThrow().put(view);
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            shown.viewWritten("");
            notes.accept("The view " + view.name() + " is left to the next run. " + failure.problem());
        }
    }

    private void comment(Comments comments, List<ListState> lists) {
        Map<String, List<Integer>> written = new HashMap<>();
        try {
            for (CatalogTable table :
                    new StoredCatalog(target, replication.name()).read().tables()) {
                if (target.describe(table.name()).isPresent()) {
                    Map<String, String> columns = new LinkedHashMap<>();
                    table.columns().stream()
                            .filter(column -> !column.comment().isEmpty())
                            .forEach(column -> columns.put(column.column().name(), column.comment()));
                    Set<String> ours = comments.put(table.name(), table.comment(), columns, any -> true)
                            .ours();
                    written.put(
                            table.name(),
                            ours.stream().map(String::hashCode).sorted().toList());
                }
            }
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            notes.accept("Some comments are left to the next run. " + failure.problem());
        }
        for (ListState list : lists) {
            list.mapping().tables().stream()
                    .filter(written::containsKey)
                    .forEach(table -> list.presentation().commented(table, requireNonNull(written.get(table))));
        }
    }
}
