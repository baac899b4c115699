package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Withheld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Matches the wanted columns with the stored mapping's: which go on, which are frozen or erased, and which are new. */
final class ColumnMatcher {
    private final SelectedList selected;
    private final Mapping before;
    private final ColumnFilter filter;
    private final ColumnChoice choice;
    private final ColumnNames names;
    private final boolean widens;
    private final @Nullable SharedNames shared;
    final List<String> changes = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final List<String> forks = new ArrayList<>();
    boolean reread;

    /**
     * @param widens whether the destination can turn a column of short texts into one of long texts
     * @param shared null unless the list is in a combined table, which has named the wanted columns already
     */
    ColumnMatcher(
            SelectedList selected,
            Mapping before,
            ColumnFilter filter,
            ColumnChoice choice,
            ColumnNames names,
            boolean widens,
            @Nullable SharedNames shared) {
        this.shared = shared;
        this.selected = selected;
        this.before = before;
        this.filter = filter;
        this.choice = choice;
        this.names = names;
        this.widens = widens;
    }

    /** The stored mapping's columns in their places, and then the new ones. */
    List<MappedColumn> match(List<SourceColumn> wanted) {
        List<MappedColumn> entries = new ArrayList<>(before.columns());
        Map<UUID, SourceColumn> wantedById =
                wanted.stream().collect(Collectors.toMap(SourceColumn::id, column -> column));
        Set<UUID> carried = new HashSet<>();
        // From the newest back, since only a column's latest generation can go on.
        Set<String> superseded = new HashSet<>();
        for (int i = entries.size() - 1; i >= 0; i--) {
            MappedColumn entry = entries.get(i);
            SourceColumn column = shared != null
                    ? sameName(entry, wanted)
                    : superseded.add(entry.id().toString()) && !isFrozen(entry) ? wantedById.get(entry.id()) : null;
            if (column != null && sameStorage(entry.type(), column.type())) {
                entries.set(i, continued(entry, column));
                carried.add(column.id());
            } else {
                entries.set(i, retired(entry, wanted));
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
        return entries;
    }

    /** In a combined table a column is known by its internal name and type alone, so one that returns is filled again. */
    private static @Nullable SourceColumn sameName(MappedColumn entry, List<SourceColumn> wanted) {
        return wanted.stream()
                .filter(column -> column.name().equals(entry.sourceName()))
                .findFirst()
                .orElse(null);
    }

    private MappedColumn continued(MappedColumn entry, SourceColumn column) {
        if (entry.status() != Status.COPIED || !entry.id().equals(column.id())) {
            change("Copy " + column.name() + " again.");
        } else if (!entry.recipe().equals(recipe(column))) {
            change("Read " + column.name() + " again, as its definition changed.");
        }
        filter.rename(column.name())
                .filter(name -> !entry.names().isEmpty() && !Namer.isStemOf(entry.stem(), name))
                .ifPresent(name ->
                        warnings.add(shown(column) + " stays " + where(entry) + ": a name once given never changes."
                                + " To show it as '" + name + "', use a view of your own."));
        // A column that has been widened is never narrowed again.
        ColumnType type =
                column.type().kind() == ColumnKind.SHORT_TEXT && entry.type().kind() != ColumnKind.SHORT_TEXT
                        ? new ColumnType(ColumnKind.TEXT, column.type().multiple())
                        : column.type();
        return new MappedColumn(
                column.id(),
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

    private MappedColumn retired(MappedColumn entry, List<SourceColumn> wanted) {
        if (isErasedButItsPeople(entry)) {
            return entry.with(Status.ERASING);
        }
        if (!entry.holdsValues()) {
            return entry.status() == Status.COPIED ? entry.with(Status.RETIRED) : entry;
        }
        if (choice.leavesOut(entry)) {
            changes.add("Erase " + where(entry) + ", which the config now leaves out.");
            return entry.with(Status.ERASING);
        }
        if (filter.masks().displaces(entry)) {
            changes.add("Erase " + where(entry) + ", whose type cannot hold masked values.");
            return entry.with(Status.ERASING);
        }
        if (entry.status() == Status.COPIED
                && wanted.stream()
                        .noneMatch(column ->
                                column.id().equals(entry.id()) || column.name().equals(entry.sourceName()))) {
            changes.add("Keep " + where(entry) + " as it is: SharePoint no longer has " + entry.sourceName() + ".");
            fork("Column '" + entry.title() + "' (" + entry.sourceName() + ") was removed from SharePoint: "
                    + where(entry)
                    + " keeps its old values and is no longer updated."
                    + wanted.stream()
                            .filter(column -> column.title().equalsIgnoreCase(entry.title()))
                            .findFirst()
                            .map(successor -> " Its title now belongs to " + successor.name()
                                    + ", which is copied apart from it.")
                            .orElse(""));
        }
        return entry.with(Status.RETIRED);
    }

    /** Format 1 erased a person column and left its people in {@code sp_users}. It kept no note of what was left out. */
    private boolean isErasedButItsPeople(MappedColumn entry) {
        return entry.status() == Status.ERASED
                && entry.type().kind() == ColumnKind.PERSON
                && choice.leftOut.contains(entry.sourceName())
                && before.withheld().equals(Withheld.NOTHING);
    }

    private MappedColumn added(SourceColumn column) {
        List<MappedColumn> earlier = before.columns().stream()
                .filter(entry ->
                        entry.id().equals(column.id()) || entry.sourceName().equals(column.name()))
                .toList();
        Optional<MappedColumn> named = earlier.stream()
                .filter(entry -> !entry.names().isEmpty())
                .max(Comparator.comparingInt(MappedColumn::version));
        MappedColumn common = shared == null
                ? null
                : shared.find(column.name(), column.type()).orElse(null);
        int version = common != null
                ? common.version()
                : named.map(entry -> entry.version() + 1).orElse(1);
        ColumnNames.Given given = common != null
                ? new ColumnNames.Given(common.stem(), common.names())
                : names.give(
                        named.map(MappedColumn::stem).orElseGet(() -> stem(selected, filter, column)),
                        version,
                        column.type());
        if (common != null && version > 1 && named.isEmpty()) {
            warnings.add(shown(column) + " has another type here than in other sites, so its values go to "
                    + where(common) + ".");
        }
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
        reread |= earlier.stream()
                .noneMatch(
                        old -> old.id().equals(column.id()) && old.names().isEmpty() && old.status() == Status.COPIED);
        if (!entry.names().isEmpty()) {
            if (!before.columns().isEmpty()) {
                changes.add("Add " + where(entry) + " for " + column.name() + " (" + column.typeLabel() + ").");
            }
            named.ifPresent(old -> fork(
                    filter.masks().displaces(old)
                            ? shown(column) + " is masked, which " + where(old)
                                    + " cannot hold: that is emptied, and the masked values go to " + where(entry) + "."
                            : shown(column) + cause(old, column) + ": " + where(old)
                                    + " keeps its old values, and current ones go to " + where(entry) + "."
                                    + replacement(old)));
        }
        return entry;
    }

    /** Its values are those of the day that it was removed, so a column that returns under its id must not overwrite them. */
    private static boolean isFrozen(MappedColumn entry) {
        return entry.status() == Status.RETIRED && !entry.names().isEmpty();
    }

    static String stem(SelectedList selected, ColumnFilter filter, SourceColumn column) {
        boolean byTitle = selected.settings().columnNames() == ListSettings.ColumnNames.DISPLAY;
        return Namer.columnStem(filter.rename(column.name()).orElse(byTitle ? column.title() : column.name()));
    }

    private String replacement(MappedColumn old) {
        return selected.settings().onRetype() == ListSettings.OnRetype.REPLACE
                ? " Once they are all there" + (shared == null ? "" : " and every site has this type")
                        + ", they take over the plain name, and the old ones get _v" + old.version() + "."
                : "";
    }

    private static String cause(MappedColumn old, SourceColumn column) {
        if (!old.id().equals(column.id())) {
            return " was made anew";
        }
        return isFrozen(old) ? " was removed and added again" : " changed type";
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

    static boolean isText(ColumnKind kind) {
        return kind == ColumnKind.SHORT_TEXT || kind == ColumnKind.TEXT || kind == ColumnKind.JSON;
    }

    /** A digest, since a formula may quote what the config excludes. */
    static String recipe(SourceColumn column) {
        SourceColumn.LookupTarget lookup = column.lookup();
        String label = column.inferred() || column.type().kind() == ColumnKind.UNTYPED ? "" : column.typeLabel();
        if (lookup != null) {
            return label + " " + MappedColumn.lookupDigest(lookup.listId(), lookup.column());
        }
        return column.formula() == null ? label : label + " " + Uuids.of(column.formula());
    }

    private static String where(MappedColumn entry) {
        return String.join(" and ", entry.names());
    }

    static String shown(SourceColumn column) {
        return "Column '" + column.title() + "'"
                + (column.title().equals(column.name()) ? "" : " (" + column.name() + ")");
    }
}
