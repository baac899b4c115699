package io.spsync.engine.verify;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Conversion;
import io.spsync.core.destination.Origin;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.engine.VerifyReport.Kind;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.sync.PlannedList;
import io.spsync.engine.sync.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Compares what a list's view returns with what it should, a batch at a time. */
final class ViewCheck {
    private final RunContext context;
    private final ItemTable items;
    private final Layout layout;
    private final View view;
    private final Findings findings;
    private boolean readable = true;

    private ViewCheck(PlannedList list, View view, Findings findings) {
        this.context = list.context();
        this.items = list.items();
        this.layout = list.layout();
        this.view = view;
        this.findings = findings;
    }

    /** Empty when the list has no view to read. Where it should have one, that is among the findings. */
    static Optional<ViewCheck> start(PlannedList list, Findings findings) {
        View view = list.view().orElse(null);
        if (view == null) {
            return Optional.empty();
        }
        Optional<StoredTable> stored = list.destination().describe(view.name());
        if (stored.isEmpty() || !list.ownsView(stored.get())) {
            if (list.selected().reportingViews()) {
                findings.add(
                        Kind.SCHEMA,
                        view.name()
                                + (stored.isEmpty()
                                        ? " is not in the copy"
                                        : " is not the view that SPSync made, and stays until you rename or drop it"));
            }
            return Optional.empty();
        }
        List<String> lacking = view.asTable().columnNames().stream()
                .filter(column -> !stored.get().columns().contains(column))
                .toList();
        if (!lacking.isEmpty()) {
            findings.add(Kind.SCHEMA, view.name() + " lacks " + String.join(", ", lacking));
            return Optional.empty();
        }
        return Optional.of(new ViewCheck(list, view, findings));
    }

    /** @param ids of items whose stored rows were found to be just what SharePoint has */
    void compare(List<Integer> ids, StoredRows stored) {
        if (ids.isEmpty()) {
            return;
        }
        List<View.Output> outputs = view.outputs();
        Map<String, Integer> positions = new HashMap<>();
        layout.main().columnNames().forEach(name -> positions.put(name, positions.size()));
        Map<Integer, Row> groups = groups(ids);
        whileReadable(() -> {
            Map<Integer, List<Row>> shown =
                    items.read(view.asTable(), ids).stream().collect(Collectors.groupingBy(ItemTable::idOf));
            for (int id : ids) {
                List<Row> rows = shown.getOrDefault(id, List.of());
                Row main = stored.main(id).orElseThrow();
                Function<String, @Nullable Object> cells = name -> {
                    Integer position = positions.get(name);
                    Row granted = groups.get(id);
                    return position != null
                            ? main.get(position)
                            : granted == null ? null : granted.get(granted.size() - 1);
                };
                if (rows.isEmpty()) {
                    findings.add(Kind.MISSING, id, () -> view.name() + " has no row for it");
                } else if (rows.size() > 1) {
                    findings.add(Kind.DIFFERENT, id, () -> view.name() + " has " + rows.size() + " rows for it");
                } else {
                    compare(id, rows.get(0), outputs, cells, (table, key) -> related(stored, id, table, key));
                }
            }
        });
    }

    /**
     * @param inSharePoint every item's id
     * @param tableHasStrays whether rows under impossible ids have been reported already
     */
    void findExtras(RoaringBitmap inSharePoint, boolean tableHasStrays) {
        whileReadable(() -> items.scan(view.asTable().select(List.of()), key -> {
            int id = ItemTable.idOf(key);
            if (id == ItemTable.NO_ITEM) {
                if (!tableHasStrays) {
                    findings.add(Kind.EXTRA, StoredRows.describeStray(view.name(), key));
                }
            } else if (!inSharePoint.contains(id)) {
                findings.add(Kind.EXTRA, id, () -> view.name() + " shows it, but SharePoint does not have it");
            }
        }));
    }

    private void compare(
            int id,
            Row shown,
            List<View.Output> outputs,
            Function<String, @Nullable Object> cells,
            Origin.Related related) {
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            View.Output output = outputs.get(i);
            Object value = output.origin().value(cells, related);
            Conversion conversion = Conversion.of(output).orElse(Conversion.NONE);
            if (!conversion.allows(value, shown.get(i))) {
                differences.add(view.name() + "." + output.column().name() + " is " + StoredRows.shown(shown.get(i))
                        + ", not " + StoredRows.shown(conversion.apply(value)));
            }
        }
        if (!differences.isEmpty()) {
            findings.add(Kind.DIFFERENT, id, () -> String.join("; ", differences));
        }
    }

    /** The one column of the view that an item's row is compared without. */
    private Map<Integer, Row> groups(List<Integer> ids) {
        if (!layout.groups()) {
            return Map.of();
        }
        return items.readMain(ItemTable.main(layout.main().name(), List.of(PermissionColumns.GROUPS)), ids);
    }

    private List<Row> related(StoredRows stored, int id, Table wanted, Row key) {
        for (int child = 0; child < layout.children().size(); child++) {
            Table whole = layout.children().get(child);
            if (whole.name().equals(wanted.name())) {
                return stored.children(id, child).stream()
                        .map(row -> narrowed(row, whole, wanted))
                        .toList();
            }
        }
        return context.users().find(key.require(0, Object.class)).stream()
                .map(row -> narrowed(row, OwnTables.USERS, wanted))
                .toList();
    }

    private static Row narrowed(Row row, Table whole, Table wanted) {
        return Row.of(wanted.columnNames().stream()
                .map(name -> row.get(whole.indexOf(name)))
                .toArray());
    }

    private void whileReadable(Runnable reading) {
        try {
            if (readable) {
                reading.run();
            }
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            readable = false;
            findings.add(Kind.SCHEMA, view.name() + " cannot be read. " + failure.problem());
        }
    }
}
