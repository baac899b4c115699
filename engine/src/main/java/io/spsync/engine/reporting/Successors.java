package io.spsync.engine.reporting;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Conversion;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Origin;
import io.spsync.core.source.ColumnKind;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a view shows in place of the columns that are no longer copied. */
final class Successors {
    private Successors() {}

    /** The generation of the column that is copied now, unless the column is gone or left out. */
    static Optional<MappedColumn> of(Mapping mapping, MappedColumn old) {
        return mapping.columns().stream()
                .filter(column -> column.status() == MappedColumn.Status.COPIED
                        && !column.names().isEmpty())
                .filter(column -> column.isVersionOf(old))
                .min(Comparator.comparing(column -> !column.id().equals(old.id())));
    }

    /** The column or child table of the current generation that follows one part of an older one. */
    static String nameIn(MappedColumn current, MappedColumn old, int part) {
        if (current.type().multiple()) {
            return current.names().get(0);
        }
        return current.names()
                .get(
                        current.type().equals(old.type())
                                        && part < current.names().size()
                                ? part
                                : mainPart(current.type().kind()));
    }

    /** By name, for each column of the list's table that is no longer copied. */
    static Map<String, Origin> origins(Mapping mapping) {
        Map<String, Origin> origins = new TreeMap<>();
        for (MappedColumn old : mapping.columns()) {
            if (old.status() == MappedColumn.Status.COPIED || old.type().multiple()) {
                continue;
            }
            Optional<MappedColumn> successor = of(mapping, old);
            List<Column> columns = Layout.columnsOf(old);
            for (int i = 0; i < columns.size(); i++) {
                int part = i;
                DataType type = columns.get(part).type();
                origins.put(
                        columns.get(part).name(),
                        successor
                                .map(current -> origin(old.type().kind(), part, current))
                                .filter(origin -> origin.type()
                                        .flatMap(from -> Conversion.between(from, type))
                                        .isPresent())
                                .orElse(new Origin.Nothing()));
            }
        }
        return origins;
    }

    private static Origin origin(ColumnKind was, int part, MappedColumn current) {
        ColumnKind kind = current.type().kind();
        if (kind == was) {
            return part < Layout.columnsOf(current).size() ? part(current, part) : new Origin.Nothing();
        }
        // An id, a coordinate or a location's JSON means nothing in a column of another kind.
        if (was == ColumnKind.PERSON || was == ColumnKind.LOCATION || part != mainPart(was)) {
            return new Origin.Nothing();
        }
        Origin value = part(current, mainPart(kind));
        return kind == ColumnKind.PERSON ? new Origin.Joined(value, ReportingView.NAMES) : value;
    }

    /** The part that stands for the whole value: a lookup's text, a term's label, a link's address. */
    private static int mainPart(ColumnKind kind) {
        return kind == ColumnKind.LOOKUP ? 1 : 0;
    }

    private static Origin part(MappedColumn current, int part) {
        Column column = Layout.columnsOf(current).get(part);
        return current.type().multiple()
                ? new Origin.OnlyChild(ItemTable.child(current.names().get(0), List.of(column)))
                : new Origin.Stored(column);
    }
}
