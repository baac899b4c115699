package io.spsync.engine.plan;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Grant;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import io.spsync.engine.ListSettings;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.rows.Texts;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out a list's next mapping from its last one. It reads and writes nothing. */
public final class Planner {
    private final Target target;
    private final Mapping before;
    private final ColumnFilter filter;
    private final ColumnNames names;
    private final List<MappedColumn> entries;
    private final List<Discovery.Skipped> skipped = new ArrayList<>();
    private final List<String> changes = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> forks = new ArrayList<>();
    private final boolean widens;
    private boolean reread;

    private Planner(Target target, Mapping before, List<SourceColumn> schema, Capabilities capabilities) {
        this.widens = !capabilities.upkeep().forksTables();
        this.target = target;
        this.before = before;
        this.filter = new ColumnFilter(target, before, schema);
        this.names = new ColumnNames(
                new Namer(capabilities.names()), before, target.list().library());
        this.entries = new ArrayList<>(before.columns());
    }

    public static Plan plan(Target target, Mapping before, List<SourceColumn> schema, Capabilities capabilities) {
        Capabilities.NameRules rules = capabilities.names();
        boolean groups = capabilities.search().strings();
        Function<Mapping, Plan> from =
                mapping -> new Planner(target, mapping, schema, capabilities).plan(schema, groups);
        Plan plan = capabilities.upkeep().forksTables()
                ? TableFork.plan(before, new Namer(rules), from)
                : from.apply(before);
        long width = StandardColumns.of(target.list().library()).size()
                + (groups ? 1L : 0L)
                + plan.mapping().columns().stream()
                        .filter(column -> !column.type().multiple())
                        .mapToLong(column -> column.names().size())
                        .sum();
        if (width > rules.maxColumns()) {
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    "The table of " + target.subject() + " needs " + width + " columns, and the destination allows "
                            + rules.maxColumns() + ".",
                    "Leave some out with exclude_columns or include_columns; if the table exists, reset the list too.");
        }
        return plan;
    }

    static boolean holdsData(SourceColumn column) {
        return column.role() == SourceColumn.Role.DATA || column.role() == SourceColumn.Role.APPEND_ONLY;
    }

    private Plan plan(List<SourceColumn> schema, boolean groups) {
        List<SourceColumn> wanted = schema.stream().filter(this::isWanted).toList();
        Map<UUID, SourceColumn> wantedById =
                wanted.stream().collect(Collectors.toMap(SourceColumn::id, column -> column));
        Set<UUID> carried = new HashSet<>();
        // From the newest back, since only a column's latest generation can go on.
        Set<String> superseded = new HashSet<>();
        for (int i = entries.size() - 1; i >= 0; i--) {
            MappedColumn entry = entries.get(i);
            SourceColumn column = superseded.add(entry.id().toString()) ? wantedById.get(entry.id()) : null;
            if (column != null && sameStorage(entry.type(), column.type())) {
                entries.set(i, carriedOn(entry, column));
                carried.add(column.id());
            } else {
                entries.set(i, leftBehind(entry, wantedById.containsKey(entry.id())));
            }
        }
        List<SourceColumn> fresh =
                wanted.stream().filter(column -> !carried.contains(column.id())).toList();
        Map<UUID, MappedColumn> added = new HashMap<>();
        // Ids decide who gets a contested name, so that the order of a reply never does.
        fresh.stream()
                .sorted(Comparator.comparing(
                                (SourceColumn column) -> !column.name().equals("Title"))
                        .thenComparing(column -> filter.rename(column.name()).isEmpty())
                        .thenComparing(column -> column.id().toString()))
                .forEach(column -> added.put(column.id(), added(column)));
        fresh.forEach(column -> entries.add(requireNonNull(added.get(column.id()))));
        filter.unmatched()
                .forEach(word ->
                        warnings.add("The config names a column '" + word + "', which this list does not have."));

        Map<String, ColumnType> inferred = new TreeMap<>();
        schema.stream()
                .filter(SourceColumn::inferred)
                .forEach(column -> inferred.put(column.id().toString(), column.type()));
        Mapping mapping = new Mapping(
                before.table(),
                before.view(),
                List.copyOf(entries),
                inferred,
                filter.matched(),
                target.reportingViews() ? names.displayNames(entries) : before.displayNames(),
                before.formerTables(),
                permissionsTable(),
                before.history() == null && target.history() ? names.historyTable() : before.history(),
                before.withheld());
        return new Plan(
                mapping, schema, Layout.of(mapping, schema, target, groups), skipped, changes, warnings, forks, reread);
    }

    private @Nullable String permissionsTable() {
        String table = before.permissions();
        if (table == null && target.permissions()) {
            table = names.permissionsTable();
            changes.add("Read who may see each item into " + table + ", at " + Grant.UNITS_AN_ITEM + " units an item.");
        } else if (table != null && !target.permissions()) {
            changes.add("Erase " + table + ", as permissions is now off.");
        }
        return table;
    }

    private boolean isWanted(SourceColumn column) {
        if (column.role() == SourceColumn.Role.COVERED) {
            return false;
        }
        Optional<String> exclusion = filter.exclusion(column.name());
        if (column.role() == SourceColumn.Role.BUILT_IN || exclusion.isPresent()) {
            boolean builtIn = column.role() == SourceColumn.Role.BUILT_IN;
            skipped.add(new Discovery.Skipped(column, builtIn ? "built-in" : exclusion.orElseThrow(), builtIn));
            return false;
        }
        if (column.role() == SourceColumn.Role.UNSUPPORTED) {
            skip(column, column.typeLabel() + " is not copied");
            return false;
        }
        if (isUnwantedTerm(column.type())) {
            skip(column, "managed_metadata is false");
            return false;
        }
        if (column.type().kind() == ColumnKind.UNTYPED) {
            skip(column, "SharePoint declares no type for it, so it appears with its first value");
        } else if (column.role() == SourceColumn.Role.APPEND_ONLY && !target.history()) {
            warnings.add(
                    shown(column)
                            + " appends changes, so only what the latest edit added is copied. Set history: true for every entry.");
        }
        return true;
    }

    private void skip(SourceColumn column, String reason) {
        skipped.add(new Discovery.Skipped(column, reason, false));
        warnings.add(shown(column) + " is skipped: " + reason + ".");
    }

    private boolean isUnwantedTerm(ColumnType type) {
        return type.kind() == ColumnKind.TERM
                && Objects.equals(target.settings().managedMetadata(), false);
    }

    private MappedColumn carriedOn(MappedColumn entry, SourceColumn column) {
        if (entry.status() != Status.COPIED) {
            change("Copy " + column.name() + " again.");
        } else if (!entry.recipe().equals(recipe(column))) {
            change("Read " + column.name() + " again, as its definition changed.");
        }
        filter.rename(column.name())
                .filter(name -> !entry.names().isEmpty() && !Namer.isStemOf(entry.stem(), name))
                .ifPresent(name -> warnings.add(shown(column) + " stays " + where(entry)
                        + ": a name once given never changes." + " Reset the list to make it '" + name + "'."));
        // A column that has been widened is never narrowed again.
        ColumnType type =
                column.type().kind() == ColumnKind.SHORT_TEXT && entry.type().kind() != ColumnKind.SHORT_TEXT
                        ? new ColumnType(ColumnKind.TEXT, column.type().multiple())
                        : column.type();
        return new MappedColumn(
                entry.id(),
                column.name(),
                Texts.clean(column.title()),
                type,
                recipe(column),
                entry.stem(),
                entry.version(),
                entry.names(),
                Status.COPIED,
                entry.lineage());
    }

    private MappedColumn leftBehind(MappedColumn entry, boolean retyped) {
        boolean holdsValues = entry.status() == Status.COPIED || entry.status() == Status.RETIRED;
        if (entry.names().isEmpty() || !holdsValues) {
            return entry.status() == Status.COPIED ? entry.with(Status.RETIRED) : entry;
        }
        if (filter.exclusion(entry.sourceName()).isPresent() || isUnwantedTerm(entry.type())) {
            changes.add("Erase " + where(entry) + ", which the config now leaves out.");
            return entry.with(Status.ERASING);
        }
        if (entry.status() == Status.COPIED && !retyped) {
            changes.add("Keep " + where(entry) + " as it is: SharePoint no longer has " + entry.sourceName() + ".");
        }
        return entry.with(Status.RETIRED);
    }

    private MappedColumn added(SourceColumn column) {
        List<MappedColumn> forebears = before.columns().stream()
                .filter(entry ->
                        entry.id().equals(column.id()) || entry.sourceName().equals(column.name()))
                .toList();
        Optional<MappedColumn> named = forebears.stream()
                .filter(entry -> !entry.names().isEmpty())
                .max(Comparator.comparingInt(MappedColumn::version));
        int version = named.map(entry -> entry.version() + 1).orElse(1);
        String stem = named.map(MappedColumn::stem)
                .orElseGet(() -> Namer.columnStem(filter.rename(column.name())
                        .orElse(
                                target.settings().columnNames() == ListSettings.ColumnNames.DISPLAY
                                        ? column.title()
                                        : column.name())));
        ColumnNames.Given given = names.give(stem, version, column.type());
        MappedColumn entry = new MappedColumn(
                column.id(),
                column.name(),
                Texts.clean(column.title()),
                column.type(),
                recipe(column),
                given.stem(),
                version,
                given.names(),
                Status.COPIED,
                null);

        // While a column was watched for its first value, no row went by that had one.
        reread |= forebears.stream()
                .noneMatch(
                        old -> old.id().equals(column.id()) && old.names().isEmpty() && old.status() == Status.COPIED);
        if (!entry.names().isEmpty()) {
            if (!before.columns().isEmpty()) {
                changes.add("Add " + where(entry) + " for " + column.name() + " (" + column.typeLabel() + ").");
            }
            named.ifPresent(old ->
                    fork(shown(column) + (old.id().equals(column.id()) ? " changed type" : " was made anew") + ": "
                            + where(old) + " keeps its old values, and current ones go to " + where(entry) + "."));
        }
        return entry;
    }

    private void fork(String sentence) {
        warnings.add(sentence);
        forks.add(sentence);
    }

    private void change(String sentence) {
        changes.add(sentence);
        reread = true;
    }

    /** Forks follow the types that the manual lists, which are the same on every destination. */
    private boolean sameStorage(ColumnType a, ColumnType b) {
        // A search index holds a filterable line and searchable prose in fields of different kinds.
        if (!widens && a.kind() == ColumnKind.SHORT_TEXT && b.kind() != ColumnKind.SHORT_TEXT) {
            return false;
        }
        return a.multiple() == b.multiple() && (a.kind() == b.kind() || (isText(a.kind()) && isText(b.kind())));
    }

    private static boolean isText(ColumnKind kind) {
        return kind == ColumnKind.SHORT_TEXT || kind == ColumnKind.TEXT || kind == ColumnKind.JSON;
    }

    /** A digest, since a formula may quote what the config excludes. */
    private static String recipe(SourceColumn column) {
        SourceColumn.LookupTarget lookup = column.lookup();
        String label = column.inferred() || column.type().kind() == ColumnKind.UNTYPED ? "" : column.typeLabel();
        String source = lookup == null ? column.formula() : lookup.listId() + " " + lookup.column();
        return source == null ? label : label + " " + Uuids.of(source);
    }

    private static String where(MappedColumn entry) {
        return String.join(" and ", entry.names());
    }

    private static String shown(SourceColumn column) {
        return "Column '" + column.title() + "'"
                + (column.title().equals(column.name()) ? "" : " (" + column.name() + ")");
    }
}
