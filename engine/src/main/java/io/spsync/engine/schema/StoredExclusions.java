package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Lineage;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.state.Withheld;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Applies the config's exclusions and masks to a list that no run reads any more, going by its stored mapping alone. The defaults
 * count, and the exclusions in the lists that it looks up. A list of a combined table also has that table's settings.
 *
 * @param states of all the replication's lists, once those of this run are current
 */
public record StoredExclusions(Exclusions exclusions, List<ListState> states) {
    /** SharePoint's own columns, with the ids that they have in every list, and their English titles. */
    static final List<SourceColumn> STANDARD = List.of(
            standard("1df5e554-ec7e-46a6-901d-d85a3881cb18", "Author", "Created By"),
            standard("d31655d1-1d5b-4511-95a1-7a09e9b75bf2", "Editor", "Modified By"),
            standard("8c06beca-0777-48f7-91c7-6da68bc07b69", "Created", "Created"),
            standard("28cf69c5-fa48-462a-b5cd-27b6f9d2bd5f", "Modified", "Modified"),
            standard("c042a256-787d-4a6f-8a8a-cf6ab767f12d", "ContentType", "Content Type"),
            standard("78a07ba4-bda8-4357-9e0f-580d64487583", "FileSizeDisplay", "File Size"));

    /** The mapping with what must go marked as erasing, and new masks as pending. It is the same mapping when there is nothing. */
    public Mapping apply(SelectedList list, Mapping before) {
        ColumnFilter filter = new ColumnFilter(
                list.settings(),
                before,
                STANDARD,
                exclusions.remembered(list.list()),
                exclusions.onceHeld(list.list(), list.settings()));
        Withheld last = before.withheld();
        Set<String> erasing = new LinkedHashSet<>(last.erasing());
        Set<String> omitted = new LinkedHashSet<>(last.standard());
        StandardColumns.omitted(filter::forbids, true, before.localZone() != null).stream()
                .filter(omitted::add)
                .forEach(erasing::add);
        TableMembers members =
                list.combined() && !list.settings().includeColumns().isEmpty()
                        ? TableMembers.of(list.owner(), states)
                        : TableMembers.NONE;
        List<MappedColumn> columns = new ArrayList<>();
        for (MappedColumn column : before.columns()) {
            boolean lookup = column.type().kind() == ColumnKind.LOOKUP;
            if (!column.holdsValues()) {
                columns.add(column);
            } else if (isForbidden(column, before, filter)
                    || isUnwanted(column, list.settings(), filter, members)
                    || filter.masks().displaces(column)) {
                columns.add(column.with(MappedColumn.Status.ERASING));
            } else if (lookup && showsExcluded(column, list)) {
                erasing.addAll(column.derivedNames());
                columns.add(column.with(Lineage.NONE));
            } else {
                columns.add(column);
            }
        }
        MaskPlan masks = new MaskPlan(
                before, columns, filter.masks(), lookup -> maskOfText(lookup, list), filter::forbids, false);
        return before.with(columns)
                .with(new Withheld(
                        last.sources(),
                        last.textless(),
                        List.copyOf(omitted),
                        List.copyOf(erasing),
                        last.holding(),
                        masks.masks()));
    }

    private static SourceColumn standard(String id, String name, String title) {
        return ColumnFilter.undefined(UUID.fromString(id), name, title);
    }

    private static boolean isUnwanted(
            MappedColumn column, ListSettings settings, ColumnFilter filter, TableMembers members) {
        return (column.type().kind() == ColumnKind.TERM && Objects.equals(settings.managedMetadata(), false))
                || (!filter.asksFor(column.sourceName())
                        && members.omits(settings.includeColumns(), column.sourceName()));
    }

    /** A column that was copied although its input was already left out or masked had been named in {@code add_columns}. */
    static boolean isForbidden(MappedColumn column, Mapping mapping, ColumnFilter filter) {
        return filter.forbids(column.sourceName())
                || inputs(column, mapping)
                        .anyMatch(input -> Lineages.reveals(filter, column, input)
                                && !mapping.withheld().sources().contains(input)
                                && (filter.forbids(input)
                                        || Masks.ofSource(mapping, input).isEmpty()));
    }

    /** The columns of its own list that it draws on. */
    private static Stream<String> inputs(MappedColumn column, Mapping mapping) {
        if (column.type().kind() != ColumnKind.LOOKUP) {
            return column.inputs();
        }
        // The mapping does not tie a lookup's additional columns to it, but SharePoint names them after it.
        return mapping.columns().stream()
                .filter(other -> other.type().kind() == ColumnKind.LOOKUP
                        && (column.title().startsWith(other.title() + ":")
                                || column.sourceName().startsWith(other.sourceName() + "_x003a_")))
                .map(MappedColumn::sourceName);
    }

    private Optional<Mask> maskOfText(MappedColumn lookup, SelectedList list) {
        return MaskTypes.strictest(lookup.inputs()
                .map(input -> input.split("/", 2))
                .filter(parts -> parts.length == 2)
                .flatMap(parts -> {
                    Exclusions.TargetList other =
                            exclusions.targetList(list.list().site(), UUID.fromString(parts[0]));
                    return LookupRules.byNameAlone(exclusions, other.settings(), other, parts[1])
                            .masks()
                            .of(parts[1])
                            .stream();
                }));
    }

    private boolean showsExcluded(MappedColumn lookup, SelectedList list) {
        Lineage lineage = lookup.lineage();
        for (ListState state : states) {
            UUID listId = UUID.fromString(state.identity().listId());
            for (String column : excludedIn(state, list)) {
                // Format 1 kept no lineage, only a digest of what a lookup showed.
                if (lineage == null
                        ? lookup.shows(listId, column)
                        : lineage.inputs().contains(Lineage.input(listId, column))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The columns of another list that the lookups of an unread one may not show. */
    private Set<String> excludedIn(ListState other, SelectedList unread) {
        Exclusions.TargetList targetList = exclusions.targetList(
                unread.list().site(), UUID.fromString(other.identity().listId()));
        Map<String, List<String>> remembered = exclusions.remembered(targetList.list());
        SelectedList copied = targetList.selected();
        Set<String> excluded = new HashSet<>();
        if (copied == null) {
            ColumnFilter filter = new ColumnFilter(unread.settings(), other.mapping(), STANDARD, remembered);
            filter.excluded().values().forEach(excluded::addAll);
            other.mapping().columns().stream()
                    .filter(column -> isForbidden(column, other.mapping(), filter))
                    .forEach(column -> excluded.add(column.sourceName()));
        } else if (copied.key().equals(ListKey.of(copied.replication(), other))) {
            new GuardedWords(targetList.settings())
                    .withoutMasks(remembered)
                    .values()
                    .forEach(excluded::addAll);
            if (targetList.settings().includeColumns().isEmpty()) {
                excluded.addAll(other.mapping().withheld().sources());
            }
        }
        return excluded;
    }
}
