package io.spsync.core.source;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What to read of a list.
 *
 * @param schema every column that the list has
 * @param columns those whose values are wanted, in the order of {@link Item#values}
 * @param zone the site's, for date-only values; asked of the site or inferred when null
 * @param knownPeople ids that need no more said about them; asked from any thread
 * @param evidence what earlier reads learned; the reader adds to it
 */
public record ReadPlan(
        SourceList list,
        List<SourceColumn> schema,
        List<SourceColumn> columns,
        @Nullable ZoneId zone,
        IntPredicate knownPeople,
        Evidence evidence) {
    /** For a read that follows no earlier one. */
    public ReadPlan(
            SourceList list,
            List<SourceColumn> schema,
            List<SourceColumn> columns,
            @Nullable ZoneId zone,
            IntPredicate knownPeople) {
        this(list, schema, columns, zone, knownPeople, new Evidence(Map.of()));
    }
}
