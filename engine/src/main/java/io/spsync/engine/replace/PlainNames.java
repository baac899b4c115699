package io.spsync.engine.replace;

import io.spsync.core.destination.Destination;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.state.OwedWork;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out the next names for one table's forked columns. It takes two rounds: the old column gives the plain name up,
 * and then the live one takes it. The copy is whole between them.
 */
final class PlainNames {
    private final Destination destination;
    private final Namer namer;
    private final List<ListState> members;
    private final SharedSchema schema;
    private final Map<String, String> columns = new TreeMap<>();
    private final Map<String, String> children = new TreeMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** @param members the table's lists, of which there is at least one */
    PlainNames(Destination destination, List<ListState> members) {
        this.destination = destination;
        this.namer = new Namer(destination.capabilities().names());
        this.members = members;
        Mapping first = members.get(0).mapping();
        SharedSchema alone = SharedSchema.empty(first.table(), first.view()).with(first);
        this.schema = first.membership() == null
                ? alone
                : new StateStore(destination)
                        .one(first.membership().owner(), StateFormat.SHARED, () -> alone)
                        .value();
        if (members.stream().noneMatch(list -> list.mapping().isErasing())) {
            liveColumns().forEach(this::plan);
        }
    }

    NameChanges changes() {
        return new NameChanges(schema.names().table(), columns, children, false);
    }

    List<String> warnings() {
        return warnings;
    }

    /** Those that every list which is still copied has filled, and has under one type. */
    private List<MappedColumn> liveColumns() {
        Map<String, Set<String>> namesInUse = new TreeMap<>();
        Set<String> unfilled = new HashSet<>();
        for (ListState list : members) {
            if (list.isRetired()
                    || schema.hidden().contains((long) list.mapping().sourceId())) {
                continue;
            }
            for (MappedColumn column : list.mapping().columns()) {
                if (column.status() == MappedColumn.Status.COPIED
                        && !column.names().isEmpty()) {
                    namesInUse
                            .computeIfAbsent(column.sourceName(), unused -> new HashSet<>())
                            .add(column.names().get(0));
                    if (list.cursor().midRead()
                            || list.owed().has(OwedWork.Kind.REREAD)
                            || list.owed().has(OwedWork.Kind.EVOLVE)) {
                        unfilled.add(column.sourceName());
                    }
                }
            }
        }
        return schema.names().columns().stream()
                .filter(column -> !column.names().isEmpty() && !unfilled.contains(column.sourceName()))
                .filter(column -> Set.of(column.names().get(0)).equals(namesInUse.get(column.sourceName())))
                .toList();
    }

    private void plan(MappedColumn live) {
        List<MappedColumn> older = schema.names().columns().stream()
                .filter(column -> !column.equals(live) && !column.names().isEmpty() && isOlder(column, live))
                .toList();
        if (older.isEmpty()) {
            return;
        }
        Map<String, String> taking = names(live, "");
        taking.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
        if (taking.isEmpty()) {
            return;
        }
        List<MappedColumn> holders = older.stream().filter(this::hasPlainName).toList();
        Set<String> freed = holders.stream()
                .flatMap(old -> names(old, "").keySet().stream())
                .collect(Collectors.toSet());
        Set<String> taken = taken();
        Optional<String> clash = taking.values().stream()
                .filter(name -> !freed.contains(name) && !isFree(live, name, taken))
                .findFirst();
        if (clash.isPresent()) {
            warnings.add("The current values of " + live.sourceName() + " stay in " + String.join(" and ", live.names())
                    + " of " + schema.names().table() + ", as something else has the name " + clash.get() + ".");
        } else if (holders.isEmpty()) {
            add(live, taking);
        } else {
            holders.forEach(this::moveAside);
        }
    }

    /** A combined table knows its columns by internal name alone. */
    private boolean isOlder(MappedColumn column, MappedColumn live) {
        return column.stem().equals(live.stem())
                && (members.get(0).mapping().membership() == null
                        ? column.isVersionOf(live)
                        : column.sourceName().equals(live.sourceName()));
    }

    private boolean hasPlainName(MappedColumn column) {
        return names(column, "").entrySet().stream()
                .anyMatch(name -> name.getKey().equals(name.getValue()));
    }

    private void moveAside(MappedColumn old) {
        Set<String> taken = taken();
        for (int attempt = 1; ; attempt++) {
            Map<String, String> aside = names(old, "_v" + old.version() + Namer.clash(attempt));
            aside.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
            if (aside.values().stream().allMatch(name -> isFree(old, name, taken))) {
                add(old, aside);
                return;
            }
        }
    }

    private void add(MappedColumn column, Map<String, String> names) {
        (column.type().multiple() ? children : columns).putAll(names);
    }

    /** Each name that the column has, with the one that it would have under this suffix. */
    private Map<String, String> names(MappedColumn column, String suffix) {
        Map<String, String> names = new TreeMap<>();
        String first = column.names().get(0);
        if (column.type().multiple()) {
            names.put(first, namer.child(schema.names().table(), column.stem(), suffix));
            return names;
        }
        List<ColumnPart> parts = ColumnPart.of(column);
        for (int i = 0; i < parts.size(); i++) {
            names.put(
                    column.names().get(i),
                    namer.column(column.stem(), suffix + parts.get(i).suffix()));
        }
        Stream.ofNullable(schema.rowIds().get(first))
                .forEach(name -> names.put(name, namer.column(column.stem(), suffix + "_row_id")));
        Stream.ofNullable(schema.names().displayNames().get(first))
                .forEach(name -> names.put(name, namer.column(column.stem(), suffix + "_display_name")));
        return names;
    }

    private boolean isFree(MappedColumn column, String name, Set<String> taken) {
        return !taken.contains(name)
                && (!column.type().multiple()
                        || (destination.describe(name).isEmpty()
                                && destination.state(Claim.key(name)).isEmpty()));
    }

    /** With the columns that somebody else has added. Many stores ignore a name's case. */
    private Set<String> taken() {
        Mapping names = schema.names();
        Set<String> taken = new HashSet<>(names.tables());
        names.columns().forEach(column -> taken.addAll(column.names()));
        Stream.of(names.displayNames(), schema.rowIds(), columns, children)
                .forEach(each -> taken.addAll(each.values()));
        members.stream()
                .flatMap(list -> list.mapping().tableAndHistory().stream())
                .distinct()
                .flatMap(table -> destination.describe(table).stream())
                .flatMap(stored -> stored.columns().stream())
                .forEach(column -> taken.add(column.toLowerCase(Locale.ROOT)));
        return taken;
    }
}
