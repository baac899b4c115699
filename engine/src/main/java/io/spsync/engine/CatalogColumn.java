package io.spsync.engine;

import io.spsync.core.destination.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored column. A text that it does not have is empty.
 *
 * @param key whether it is part of its table's key
 * @param comment all that is known of it, in sentences
 * @param target what its values refer to, if the copy has that
 */
public record CatalogColumn(
        Column column,
        boolean key,
        State state,
        String comment,
        Origin origin,
        @Nullable Target target) {
    public CatalogColumn with(String newComment, Origin newOrigin) {
        return new CatalogColumn(column, key, state, newComment, newOrigin, target);
    }

    /** From the most useful to the least. */
    public enum State {
        LIVE,
        /** It keeps old values. */
        FROZEN,
        /** One of the standard columns, or a lookup's text, that stays null because of an exclusion. */
        EMPTY
    }

    public enum Format {
        NUMBER,
        /** 0.25 is shown as 25%. */
        PERCENT,
        CURRENCY,
        /** HTML. */
        RICH_TEXT,
        JSON
    }

    /**
     * The SharePoint column that it comes from. A frozen one has only its names and its part.
     *
     * @param internalName empty for a column that SPSync adds to every list
     * @param type in SharePoint's words
     * @param part which part of the value it holds, such as {@code value}, {@code lookup_id} or {@code label}
     * @param places after the decimal point, where SharePoint fixes them
     * @param locale whose currency an amount is in
     * @param lookupList the title of the list that a lookup points into
     * @param mask the one that its stored values have, if they are masked
     */
    public record Origin(
            String internalName,
            String displayName,
            String description,
            String type,
            String part,
            List<String> choices,
            @Nullable Format format,
            @Nullable Integer places,
            String locale,
            String lookupList,
            ListSettings.@Nullable Mask mask) {
        public static Origin named(String internalName, String displayName, String part) {
            return new Origin(internalName, displayName, "", "", part, List.of(), null, null, "", "", null);
        }

        /** A masked column lists no choices, since they are its clear values. */
        public Origin withChoices(List<String> all) {
            return mask != null ? this : with(all, format, places, locale, null);
        }

        /** Without the choices and the format, which describe its clear values. */
        public Origin masked(ListSettings.Mask applied) {
            return with(List.of(), null, null, "", applied);
        }

        /** In a format that has no currency. */
        public Origin formatted(Format newFormat, @Nullable Integer newPlaces) {
            return with(choices, newFormat, newPlaces, "", mask);
        }

        private Origin with(
                List<String> choices,
                @Nullable Format format,
                @Nullable Integer places,
                String locale,
                ListSettings.@Nullable Mask mask) {
            return new Origin(
                    internalName,
                    displayName,
                    description,
                    type,
                    part,
                    choices,
                    format,
                    places,
                    locale,
                    lookupList,
                    mask);
        }
    }

    /** A column of another table, which is unique there. */
    public record Target(String table, String column) {}
}
