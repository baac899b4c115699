package io.spsync.core.source;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A column as SharePoint defines it.
 *
 * @param name the internal name
 * @param typeLabel the type in SharePoint's words, for people to read
 * @param inferred whether the type was worked out rather than declared, and so is worth remembering
 * @param formula a calculated column's; when it changes, every value does
 * @param style how its numbers are shown
 */
public record SourceColumn(
        UUID id,
        String name,
        String title,
        String description,
        ColumnType type,
        String typeLabel,
        Role role,
        boolean inferred,
        @Nullable LookupTarget lookup,
        @Nullable String formula,
        List<String> choices,
        NumberStyle style) {
    public static final String RICH_TEXT = "rich text";

    /** Whose column it is, and whether it can be copied. */
    public enum Role {
        DATA,
        /** Copied, but SharePoint keeps all except the latest entry in the item's versions. */
        APPEND_ONLY,
        /** A built-in whose value the standard columns hold. */
        COVERED,
        /** A built-in that is left out. */
        BUILT_IN,
        /** Of a type that is left out, which {@code typeLabel} names. */
        UNSUPPORTED
    }

    /**
     * @param column the internal name of the column whose text the lookup shows
     * @param primary the id of the lookup whose choice this one follows, when it only shows a further column
     * @param shown the target's definition of that column; null for the title, and where it has not been read
     * @param withText false when the text must not be read, since the config leaves it out
     */
    public record LookupTarget(
            UUID listId,
            String column,
            @Nullable UUID primary,
            @Nullable SourceColumn shown,
            boolean withText) {
        public LookupTarget(UUID listId, String column, @Nullable UUID primary) {
            this(listId, column, primary, null, true);
        }
    }

    /** Whether it is a lookup whose text is wanted. */
    public boolean hasLookupText() {
        return lookup != null && lookup.withText();
    }

    public SourceColumn withLookup(LookupTarget newLookup) {
        return new SourceColumn(
                id, name, title, description, type, typeLabel, role, inferred, newLookup, formula, choices, style);
    }

    /** Whether its values are HTML. */
    public boolean richText() {
        return typeLabel.equals(RICH_TEXT);
    }

    public SourceColumn withType(ColumnType newType) {
        return new SourceColumn(
                id, name, title, description, newType, typeLabel, role, inferred, lookup, formula, choices, style);
    }
}
