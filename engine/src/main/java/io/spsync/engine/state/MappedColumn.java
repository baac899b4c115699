package io.spsync.engine.state;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.naming.Uuids;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One generation of a SharePoint column in the copy. Entries are never removed, so that their names stay taken.
 *
 * @param sourceName the internal name
 * @param recipe whatever else decides the values; when it changes they are read again
 * @param stem of the names, with any clash suffix and without the fork's
 * @param version 1, or the number in {@code _v2}
 * @param names its columns in the list's table or, if it has many values, its child table; none while it is untyped
 * @param lineage null for a column whose values are its own, and in format 1
 */
public record MappedColumn(
        UUID id,
        String sourceName,
        String title,
        ColumnType type,
        String recipe,
        String stem,
        int version,
        List<String> names,
        Status status,
        @Nullable Lineage lineage) {
    public enum Status {
        COPIED,
        /** Removed from SharePoint or forked; its values stay. */
        RETIRED,
        /** Excluded, and its values are yet to go. */
        ERASING,
        ERASED
    }

    /** Whether the copy has values of it that are to be kept. */
    public boolean holdsValues() {
        return !names.isEmpty() && (status == Status.COPIED || status == Status.RETIRED);
    }

    /** Whether both come from one SharePoint column, or from two that had the same internal name. */
    public boolean isVersionOf(MappedColumn other) {
        return id.equals(other.id) || sourceName.equals(other.sourceName);
    }

    /** Those of its {@link Lineage}, if it has one. */
    public Stream<String> inputs() {
        return lineage == null ? Stream.empty() : lineage.inputs().stream();
    }

    /** Whether it is a lookup that shows this column. Its recipe is a digest, so it can only confirm a guess. */
    public boolean shows(UUID listId, String column) {
        return recipe.endsWith(lookupDigest(listId, column));
    }

    public static String lookupDigest(UUID listId, String column) {
        return Uuids.of(listId + " " + column).toString();
    }

    /** The names to erase when its values came from an excluded column. A lookup keeps its id, and loses its text. */
    public List<String> derivedNames() {
        return type.kind() == ColumnKind.LOOKUP ? names.subList(names.size() - 1, names.size()) : names;
    }

    /** Whether the last of its names is a local time or a plain text, made from the first. */
    public boolean hasReportColumn() {
        return names.size() == 2
                && switch (type.kind()) {
                    case SHORT_TEXT, TEXT, JSON, DATE_TIME -> true;
                    default -> false;
                };
    }

    public Optional<String> reportColumn() {
        return hasReportColumn() ? Optional.of(names.get(1)) : Optional.empty();
    }

    public MappedColumn withReportColumn(String name) {
        return withNames(List.of(names.get(0), name));
    }

    public MappedColumn withNames(List<String> newNames) {
        return new MappedColumn(id, sourceName, title, type, recipe, stem, version, newNames, status, lineage);
    }

    public MappedColumn with(Status newStatus) {
        return new MappedColumn(id, sourceName, title, type, recipe, stem, version, names, newStatus, lineage);
    }

    public MappedColumn with(Lineage newLineage) {
        return new MappedColumn(id, sourceName, title, type, recipe, stem, version, names, status, newLineage);
    }
}
