package io.spsync.app.desktop.store;

import java.util.List;

/** An entry of a site's {@code lists}. Keys that no method here names are kept as they are. */
public record ListEntry(Settings settings) {
    public static final String EXCLUDED = "exclude_columns";

    public static ListEntry named(String name) {
        return new ListEntry(Settings.NONE.with("name", name));
    }

    public String name() {
        return settings.text("name");
    }

    public List<String> excluded() {
        return settings.texts(EXCLUDED);
    }

    public ListEntry withExcluded(List<String> columns) {
        return new ListEntry(settings.with(EXCLUDED, columns));
    }
}
