package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import java.util.stream.Stream;

/** A setting of lists that is on or off. It stands under the config's {@code defaults}, or on one list. */
public enum Toggle {
    HOLD(
            "new_columns",
            "hold",
            "copy",
            "Hold new columns",
            "A column that is added in SharePoint after the first run waits on the replication's page for your yes or no."),
    HISTORY(
            "history",
            "true",
            "false",
            "Keep history",
            "Copies each item's earlier versions into a table of their own. Runs take longer."),
    PERMISSIONS(
            "permissions",
            "true",
            "false",
            "Copy permissions",
            "Records who may read each item. It protects nothing: whoever can open the copy still sees every row."),
    READERS_SEE_ALL(
            "readers_see",
            "all",
            "own",
            "Readers see all items",
            "With permissions. Turn it on if the lists' advanced settings say Read all items. Otherwise only an item's"
                    + " author and the owners are recorded as its readers."),
    LOCAL_TIMES(
            "local_times",
            "true",
            "false",
            "Add local times",
            "Beside each date and time, a column with that time in the site's time zone."),
    PLAIN_TEXT(
            "plain_text",
            "true",
            "false",
            "Add plain text",
            "Beside each rich text column, one with its words and no formatting.");

    static final String DEFAULTS = "defaults";

    private final String key;
    private final String on;
    private final String off;
    private final String label;
    private final String help;

    Toggle(String key, String on, String off, String label, String help) {
        this.key = key;
        this.on = on;
        this.off = off;
        this.label = label;
        this.help = help;
    }

    static String[] keys() {
        return Stream.of(values()).map(Toggle::key).toArray(String[]::new);
    }

    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public boolean isOn(Settings settings) {
        return settings.flag(key) || settings.text(key).equalsIgnoreCase(on);
    }

    /** "on", "off", or empty where the settings do not say. */
    public String state(Settings settings) {
        if (!settings.has(key)) {
            return "";
        }
        return isOn(settings) ? "on" : "off";
    }

    Settings withState(Settings settings, String state) {
        if (state.equals(state(settings))) {
            return settings;
        }
        return state.isEmpty() ? settings.without(key) : settings.with(key, state.equals("on") ? on : off);
    }
}
