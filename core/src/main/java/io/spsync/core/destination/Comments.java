package io.spsync.core.destination;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** The descriptions that a destination keeps on its tables and columns. */
public interface Comments {
    /**
     * Writes those that differ from the stored ones, each {@link #cut} to the store's limit, and alters nothing else.
     *
     * @param ofColumns by name; a column that the table lacks is passed over
     * @return the columns that cannot be commented on without the risk of altering them, which were passed over too
     */
    List<String> put(String table, String ofTable, Map<String, String> ofColumns);

    /**
     * The same, but it leaves a stored comment alone unless that is the caller's. A store that can read its comments
     * back overrides this.
     */
    default Outcome put(String table, String ofTable, Map<String, String> ofColumns, Predicate<String> isOurs) {
        return new Outcome(put(table, ofTable, ofColumns), Set.of());
    }

    /**
     * @param passedOver the columns that cannot be commented on without the risk of altering them
     * @param ours the comments of the table and its columns that are now the caller's, as the store gives them back
     */
    record Outcome(List<String> passedOver, Set<String> ours) {}

    /** The text or, when it is larger than the limit by the store's measure, as much of it as fits before "...". */
    static String cut(String text, int limit, ToIntFunction<String> size) {
        if (size.applyAsInt(text) <= limit) {
            return text;
        }
        String end = "...";
        int room = limit - size.applyAsInt(end);
        StringBuilder kept = new StringBuilder();
        for (String character : text.codePoints().mapToObj(Character::toString).toList()) {
            room -= size.applyAsInt(character);
            if (room < 0) {
                break;
            }
            kept.append(character);
        }
        return kept + end;
    }
}
