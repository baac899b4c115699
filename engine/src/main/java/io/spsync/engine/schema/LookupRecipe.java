package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a stored lookup's recipe says of its target. The recipe is a digest, so it can only confirm a guess. */
public final class LookupRecipe {
    /** What a lookup may show of a list although the list's mapping does not name it. */
    private static final List<String> STANDARD = List.of("ID", "Title", "Created", "Modified", "_UIVersionString");

    private static final Pattern DIGEST = Pattern.compile(" [0-9a-f-]{36}$");

    private LookupRecipe() {}

    public static boolean isLookup(MappedColumn column) {
        return column.type().kind() == ColumnKind.LOOKUP && column.holdsValues();
    }

    /** @param shown the columns of that list that the lookup might show */
    public static boolean pointsAt(Mapping mapping, MappedColumn lookup, UUID listId, Stream<String> shown) {
        Membership.RowId rowId = mapping.membership() == null
                ? null
                : mapping.membership().rowIds().get(lookup.names().get(0));
        return rowId != null
                ? rowId.targetList().equals(listId.toString())
                : shown.anyMatch(column -> lookup.shows(listId, column));
    }

    public static boolean pointsAt(Mapping mapping, MappedColumn lookup, ListState target) {
        Stream<String> shown = Stream.of(
                        STANDARD.stream(),
                        target.mapping().columns().stream().map(MappedColumn::sourceName),
                        target.mapping().withheld().sources().stream(),
                        lookup.inputs().map(input -> input.substring(input.indexOf('/') + 1)))
                .flatMap(names -> names);
        return pointsAt(mapping, lookup, UUID.fromString(target.identity().listId()), shown);
    }

    /** The ids of the lists that its texts once came from, other than its present target. */
    public static Stream<String> formerTargets(MappedColumn lookup) {
        List<String> present = targets(lookup, true).toList();
        return targets(lookup, false).filter(id -> !present.contains(id));
    }

    /**
     * Whether it is known to point into another list than this one.
     *
     * @param near the copied lists that it could point into
     */
    static boolean pointsElsewhere(Mapping mapping, MappedColumn lookup, UUID listId, List<ListState> near) {
        List<String> known = Stream.concat(
                        // SharePoint may name no target for a lookup whose list is gone.
                        targets(lookup, DIGEST.matcher(lookup.recipe()).find()),
                        near.stream()
                                .filter(list -> pointsAt(mapping, lookup, list))
                                .map(list -> list.identity().listId()))
                .toList();
        return !known.isEmpty() && !known.contains(listId.toString());
    }

    /** @param present whether to give only the list that the recipe confirms */
    private static Stream<String> targets(MappedColumn lookup, boolean present) {
        return lookup.inputs()
                .map(input -> input.split("/", 2))
                .filter(parts -> parts.length == 2 && (!present || lookup.shows(UUID.fromString(parts[0]), parts[1])))
                .map(parts -> parts[0])
                .distinct();
    }
}
