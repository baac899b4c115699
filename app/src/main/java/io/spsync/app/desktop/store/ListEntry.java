package io.spsync.app.desktop.store;

import java.util.List;

/** An entry of a site's {@code lists}. Keys that no method here names are kept as they are. */
public record ListEntry(Settings settings) {
    public static final String EXCLUDED = "exclude_columns";
    public static final String ADDED = "add_columns";
    public static final String MASKED = "mask_columns";

    public static ListEntry named(String name) {
        return new ListEntry(Settings.NONE.with("name", name));
    }

    public String name() {
        return settings.text("name");
    }

    public List<String> excluded() {
        return settings.texts(EXCLUDED);
    }

    /** The held columns that have had a yes, and built-in ones that are asked for. */
    public List<String> added() {
        return settings.texts(ADDED);
    }

    public ListEntry withAdded(List<String> columns) {
        return new ListEntry(settings.with(ADDED, columns));
    }

    /** The mask of each column that has one. */
    public Settings masks() {
        return settings.section(MASKED);
    }

    /** @param mask empty for none */
    public ListEntry withMask(String column, String mask) {
        return new ListEntry(settings.with(MASKED, masks().with(column, mask)));
    }

    /** An exclusion wins over a mask, which would still hold the copy to its key. */
    public ListEntry withoutIdleMasks() {
        return new ListEntry(settings.with(MASKED, masks().without(excluded().toArray(String[]::new))));
    }

    public boolean hasSettings() {
        return !settings.without("name").keys().isEmpty();
    }

    public ListEntry withExcluded(List<String> columns) {
        return new ListEntry(settings.with(EXCLUDED, columns));
    }
}
