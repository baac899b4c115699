package io.spsync.engine.reporting;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Origin;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Presentation;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A list's reporting view. */
public final class ReportingView {
    static final Table NAMES = OwnTables.USERS.select(List.of("display_name"));

    private ReportingView() {}

    /**
     * @param table every column that the list's table has
     * @param shownBefore the columns of the view's last version, which keep their order
     */
    public static View of(SelectedList selected, Mapping mapping, Table table, List<String> shownBefore) {
        return showing(
                mapping,
                table,
                itemLinks(selected),
                Stream.of(shownBefore, table.columnNames(), List.of(ItemLinks.COLUMN.name()))
                        .flatMap(List::stream));
    }

    /** The columns of a view that say where an item is. */
    public static List<String> addresses(boolean combined) {
        return Stream.concat(
                        combined ? Stream.of(CombinedView.SITE_URL, CombinedView.SITE_TITLE) : Stream.empty(),
                        Stream.of(ItemLinks.COLUMN))
                .map(Column::name)
                .toList();
    }

    /** The view that a list should have. One that stays after views were turned off gains no columns. */
    public static Optional<View> wanted(SelectedList selected, Mapping mapping, Table table, List<String> shownBefore) {
        if (selected.reportingViews()) {
            return Optional.of(of(selected, mapping, table, shownBefore));
        }
        return shownBefore.isEmpty()
                ? Optional.empty()
                : Optional.of(showing(mapping, table, itemLinks(selected), shownBefore.stream()));
    }

    /** The list's view with no rows, and the same columns. It needs no plan. */
    public static View empty(ListState state) {
        Table standard =
                PermissionColumns.withGroups(ItemTable.main(state.mapping().table(), StandardColumns.all()));
        View view = showing(
                state.mapping(),
                standard,
                ItemLinks.prefix(state.identity().siteUrl(), state.identity().listId()),
                state.presentation().viewColumns().stream());
        return new View(view.name(), view.table(), StandardColumns.ITEM_ID, view.joins(), view.origins());
    }

    /** A column that is no longer copied stays in the view even when the table has lost it, as it needs no storage. */
    private static View showing(Mapping mapping, Table table, String itemLinks, Stream<String> names) {
        Map<String, Column> known = new HashMap<>();
        Layout.singleColumns(mapping).forEach(column -> known.put(column.name(), column));
        table.columns().forEach(column -> known.put(column.name(), column));
        known.put(ItemLinks.COLUMN.name(), ItemLinks.COLUMN);
        List<Column> shown = names.distinct()
                .flatMap(name -> Stream.ofNullable(known.get(name)))
                .toList();
        Map<String, Origin> origins = Successors.origins(mapping);
        origins.put(ItemLinks.COLUMN.name(), ItemLinks.after(new Origin.Address(itemLinks)));
        return new View(
                mapping.view(),
                new Table(table.name(), shown, table.keySize()),
                StandardColumns.DELETED_AT,
                joins(mapping, shown),
                origins);
    }

    static List<View.Join> joins(Mapping mapping, List<Column> shown) {
        return shown.stream()
                .flatMap(column -> Stream.ofNullable(mapping.displayNames().get(column.name()))
                        .map(alias -> new View.Join(column.name(), NAMES, alias)))
                .toList();
    }

    private static String itemLinks(SelectedList selected) {
        return ItemLinks.prefix(
                selected.list().site().url(), selected.list().id().toString());
    }

    /** Types count, since some databases keep a view's types as they were when it was made. */
    public static String digest(View view) {
        List<String> columns = view.table().columns().stream()
                .map(column -> column.name() + " " + column.type()
                        + Objects.toString(view.origins().get(column.name()), ""))
                .toList();
        return Uuids.of(columns + view.hiddenKeys().toString()).toString();
    }

    /** Whether it is the view that was made for the list, and not something that has since been put in its place. */
    public static boolean isOurs(ListState state, StoredTable stored) {
        return isOurs(state.presentation(), state.mapping(), stored);
    }

    public static boolean isOurs(Presentation shown, Mapping mapping, StoredTable stored) {
        Collection<String> displayNames = mapping.displayNames().values();
        Set<String> known = new HashSet<>(shown.viewColumns());
        known.addAll(displayNames);
        // A view that lost its table shows no columns on some engines.
        boolean alike = stored.columns().isEmpty()
                || (known.containsAll(stored.columns()) && !Collections.disjoint(stored.columns(), displayNames));
        return !shown.viewColumns().isEmpty() && alike;
    }

    public static SyncException nameTaken(String view) {
        return new SyncException(
                ErrorCode.NAME_TAKEN,
                "The destination has a view or table " + view + " that SPSync did not make, and it was left untouched.",
                "Rename or drop it to get this list's reporting view. The list's rows are copied either way.");
    }

    /** Fails for a kind that has no views. */
    public static void requireIn(Capabilities capabilities) {
        if (capabilities.reporting() == Capabilities.Reporting.NONE) {
            throw SyncException.config(
                    "create_reporting_views is true, but this kind of destination has no views.",
                    "Remove the setting, or choose an SQL destination.");
        }
    }
}
