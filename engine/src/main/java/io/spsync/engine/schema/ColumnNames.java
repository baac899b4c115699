package io.spsync.engine.schema;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out names within one list that nothing has had before. */
final class ColumnNames {
    private static final List<String> RESERVED_CHILDREN = List.of(HistoryColumns.KEY, PermissionColumns.KEY);

    /** @param stem with its clash suffix, if it is a first version */
    record Given(String stem, List<String> names) {}

    private final Namer namer;
    private final String table;
    private final Map<String, String> displayNames;
    private final Set<String> columns = new HashSet<>();
    private final Set<String> children = new HashSet<>();
    private @Nullable Supplier<Set<String>> foreign;

    /** @param foreign asked only once a name is needed, which spares an idle run the query */
    ColumnNames(Namer namer, Mapping mapping, boolean library, Supplier<Set<String>> foreign) {
        this.foreign = foreign;
        this.namer = namer;
        this.table = mapping.table();
        this.displayNames = new TreeMap<>(mapping.displayNames());
        children.addAll(mapping.features().all());
        columns.addAll(displayNames.values());
        columns.add(PermissionColumns.GROUPS.name());
        StandardColumns.of(library).forEach(column -> columns.add(column.name()));
        StandardColumns.LOCAL.forEach(column -> columns.add(column.name()));
        RESERVED_CHILDREN.forEach(stem -> children.add(reserved(stem)));
        mapping.columns().forEach(column -> taken(column.type()).addAll(column.names()));
    }

    /** The columns that somebody else has added to the list's table or its history. Many stores ignore a name's case. */
    static Set<String> foreign(Destination destination, Mapping mapping) {
        Set<String> found = new HashSet<>();
        if (!mapping.columns().isEmpty()) {
            mapping.tableAndHistory().stream()
                    .flatMap(name -> destination.describe(name).stream())
                    .flatMap(stored -> stored.columns().stream())
                    .forEach(column -> found.add(column.toLowerCase(Locale.ROOT)));
            mapping.columns().forEach(column -> column.names().forEach(found::remove));
        }
        return found;
    }

    String reserved(String stem) {
        return namer.child(table, stem, "");
    }

    String child(String stem, int version) {
        return give(stem, version, new ColumnType(ColumnKind.TEXT, true))
                .names()
                .get(0);
    }

    Given give(String stem, int version, ColumnType type) {
        noteForeign();
        for (int attempt = 1; ; attempt++) {
            String suffix = fork(version) + Namer.clash(attempt);
            List<String> names = type.multiple()
                    ? List.of(namer.child(table, stem, suffix))
                    : ColumnPart.of(type.kind()).stream()
                            .map(part -> namer.column(stem, suffix + part.suffix()))
                            .toList();
            if (Collections.disjoint(taken(type), names)) {
                taken(type).addAll(names);
                return new Given(version == 1 ? stem + suffix : stem, names);
            }
        }
    }

    /** Names the view's column beside each person id that has none yet. They share the table's names. */
    Map<String, String> displayNames(List<MappedColumn> entries) {
        displayNames.put(StandardColumns.AUTHOR_ID, "sp_author_display_name");
        displayNames.put(StandardColumns.EDITOR_ID, "sp_editor_display_name");
        for (MappedColumn entry : entries) {
            if (entry.type().equals(ColumnType.single(ColumnKind.PERSON))) {
                displayNames.computeIfAbsent(entry.names().get(0), id -> beside(entry, "_display_name"));
            }
        }
        return displayNames;
    }

    /** Names the local time or the plain text of a column that has its name already. */
    String reportColumn(MappedColumn column) {
        noteForeign();
        return beside(column, ColumnPart.forReports(column.type().kind()).suffix());
    }

    /** Names a further column for one that has its names already. */
    String beside(MappedColumn column, String suffix) {
        for (int attempt = 1; ; attempt++) {
            String name = namer.column(column.stem(), fork(column.version()) + suffix + Namer.clash(attempt));
            if (columns.add(name)) {
                return name;
            }
        }
    }

    private void noteForeign() {
        if (foreign != null) {
            columns.addAll(foreign.get());
            foreign = null;
        }
    }

    static String fork(int version) {
        return version == 1 ? "" : "_v" + version;
    }

    private Set<String> taken(ColumnType type) {
        return type.multiple() ? children : columns;
    }
}
