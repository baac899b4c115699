package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which columns of a list repeat, or are computed from, the values of others. */
final class ColumnInputs {
    /** SharePoint adds these beside a location, titled like "Office: Street", and nothing else ties them to it. */
    private static final Pattern LOCATION_PART =
            Pattern.compile("(CountryOrRegion|State|City|PostalCode|Street|GeoLoc|DispName)\\d*");

    private final List<SourceColumn> schema;
    private final List<SourceColumn> locationParts;

    ColumnInputs(List<SourceColumn> schema) {
        this.schema = schema;
        this.locationParts =
                schema.stream().filter(ColumnInputs::isLocationPart).toList();
    }

    /** Every column that its formula uses, through any chain of formulas. */
    List<SourceColumn> ofFormula(SourceColumn column) {
        Set<SourceColumn> found = new LinkedHashSet<>();
        Deque<SourceColumn> waiting = new ArrayDeque<>(List.of(column));
        while (!waiting.isEmpty()) {
            String text = waiting.remove().formula();
            if (text != null) {
                schema.stream()
                        .filter(new Formula(text)::uses)
                        .filter(found::add)
                        .forEach(waiting::add);
            }
        }
        found.remove(column);
        return List.copyOf(found);
    }

    /** Every other column whose values can be read, wholly or in part, from this one's. */
    List<SourceColumn> revealedBy(SourceColumn column) {
        return Stream.concat(Stream.of(column), ofFormula(column).stream())
                .flatMap(used -> schema.stream().filter(repeatedBy(used)))
                .filter(other -> !other.equals(column))
                .toList();
    }

    /** Whether its formula, or one that it uses, may refer to any column at all. */
    boolean isUntraceable(SourceColumn column) {
        return Stream.concat(Stream.of(column), ofFormula(column).stream())
                .flatMap(used -> Stream.ofNullable(used.formula()))
                .anyMatch(text ->
                        text.isBlank() || new Formula(text).unknownName(schema).isPresent());
    }

    /** The column itself is among them. It is asked of every pair of columns, so what concerns one alone is hoisted. */
    private Predicate<SourceColumn> repeatedBy(SourceColumn column) {
        SourceColumn.LookupTarget lookup = column.lookup();
        boolean linksTitle = column.name().startsWith("LinkTitle");
        boolean isPart = isLocationPart(column);
        List<SourceColumn> ownParts =
                locationParts.stream().filter(part -> isPartOf(part, column)).toList();
        return other -> (other.id().equals(column.id()) && other.equals(column))
                || (lookup != null && other.id().equals(lookup.primary()))
                || (linksTitle && other.name().equals("Title"))
                || (isPart && isPartOf(column, other))
                || ownParts.contains(other);
    }

    private static boolean isLocationPart(SourceColumn column) {
        return column.title().contains(":")
                && column.lookup() == null
                && LOCATION_PART.matcher(column.name()).matches();
    }

    /** A part whose title fits no column counts as a part of every location, since a location can be retitled. */
    private boolean isPartOf(SourceColumn part, SourceColumn location) {
        return part.title().startsWith(location.title() + ":")
                || (mayBeLocation(location)
                        && !LOCATION_PART.matcher(location.name()).matches()
                        && schema.stream().noneMatch(other -> part.title().startsWith(other.title() + ":")));
    }

    private static boolean mayBeLocation(SourceColumn column) {
        ColumnKind kind = column.type().kind();
        return column.role() == SourceColumn.Role.DATA && (kind == ColumnKind.LOCATION || kind == ColumnKind.UNTYPED);
    }
}
