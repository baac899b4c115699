package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import java.util.Locale;

/** A section of the config whose keys depend on a kind that the user picks. */
enum Part {
    SIGN_IN("auth", "method", "SPSYNC_", "", "cloud", "graph_url"),
    DESTINATION("destination", "kind", "SPSYNC_DESTINATION_", ""),
    VECTORS("embedding", "provider", "SPSYNC_EMBEDDING_", "embedding-");

    private final String section;
    private final String kindKey;
    private final String variablePrefix;
    private final String inputPrefix;

    /** Keys that belong with the section, though they stand at the config's top level. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final String[] topLevel;

    Part(String section, String kindKey, String variablePrefix, String inputPrefix, String... topLevel) {
        this.section = section;
        this.kindKey = kindKey;
        this.variablePrefix = variablePrefix;
        this.inputPrefix = inputPrefix;
        this.topLevel = topLevel;
    }

    String kind(Settings config) {
        return config.section(section).text(kindKey);
    }

    Settings get(Settings config) {
        return config.section(section).withAll(config.only(topLevel));
    }

    Settings put(Settings config, Settings values) {
        return config.without(topLevel).with(section, values.without(topLevel)).withAll(values.only(topLevel));
    }

    String variable(String key) {
        return variablePrefix + key.toUpperCase(Locale.ROOT);
    }

    String inputName(String key) {
        return inputPrefix + key;
    }

    /**
     * Sets the present kind's values and secrets aside, and brings back those of the other. No secret ever passes from
     * one kind to another.
     *
     * @param fresh the values of a kind that is picked for the first time
     */
    Choices switchTo(Choices before, String kind, Settings fresh) {
        String left = section + " " + kind(before.settings());
        String picked = section + " " + kind;
        if (left.equals(picked)) {
            return before;
        }
        Settings old = get(before.settings());
        Settings values = before.aside().has(picked)
                ? before.aside().section(picked)
                : Settings.NONE.with(kindKey, kind).withAll(fresh);
        Choices after =
                before.withAside(aside -> aside.with(left, old).without(picked)).with(config -> put(config, values));
        for (String variable : old.variables()) {
            after = after.withSecret(left + " " + variable, before.secrets().get(variable))
                    .withSecret(variable, null);
        }
        for (String variable : values.variables()) {
            after = after.withSecret(variable, before.secrets().get(picked + " " + variable));
        }
        return after;
    }

    /** Gives {@code to} this part's values and secrets as {@code from} has them. */
    Choices copy(Choices from, Choices to) {
        Settings values = get(from.settings());
        Choices result = to.with(config -> put(config, values));
        for (String variable : values.variables()) {
            result = result.withSecret(variable, from.secrets().get(variable));
        }
        return result;
    }
}
