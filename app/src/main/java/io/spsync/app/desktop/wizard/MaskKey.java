package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.core.SyncException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/** The secret that scrambles columns. It is made when it is first needed, and one that was saved is never replaced. */
final class MaskKey {
    static final String KEY = "mask_key";

    private static final String VARIABLE = "SPSYNC_MASK_KEY";
    private static final String MADE = "made " + KEY;
    private static final int BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private MaskKey() {}

    static boolean isNeeded(Settings config) {
        Stream<ListEntry> lists = SiteEntry.in(config).stream().flatMap(site -> site.lists().stream());
        return Stream.concat(lists, Stream.of(new ListEntry(config.section(Toggle.DEFAULTS))))
                .map(list -> list.withoutIdleMasks().masks())
                .anyMatch(masks -> masks.keys().stream().map(masks::text).anyMatch("hash"::equalsIgnoreCase));
    }

    static boolean isHeld(Settings config, Map<String, String> secrets) {
        return config.has(KEY) && secrets.keySet().containsAll(config.variables(KEY));
    }

    static boolean isSaved(DraftSnapshot draft) {
        Proposal original = draft.original();
        return original != null && isHeld(original.replication().settings(), original.secrets());
    }

    /** A key that is named and lost is not made anew unasked, since the copy's values would no longer fit it. */
    static Choices provided(Choices choices) {
        return isNeeded(choices.settings()) && !choices.settings().has(KEY) ? made(choices) : choices;
    }

    static Choices made(Choices choices) {
        byte[] key = new byte[BYTES];
        RANDOM.nextBytes(key);
        return typed(choices, HexFormat.of().formatHex(key)).withAside(aside -> aside.with(MADE, true));
    }

    static Choices typed(Choices choices, String key) {
        return choices.with(config -> config.withVariable(KEY, VARIABLE))
                .withSecret(VARIABLE, key)
                .withAside(aside -> aside.without(MADE));
    }

    /** The key, for the user to keep a copy of, between its making and the save. Else it is empty. */
    static String toShow(Choices choices) {
        return choices.aside().flag(MADE) && isNeeded(choices.settings())
                ? choices.secrets().getOrDefault(VARIABLE, "")
                : "";
    }

    /** A saved key outlasts the last mask, since deleted rows keep its values and the mask may return. */
    static Settings fitted(Settings config, DraftSnapshot draft) {
        return isNeeded(config) || isSaved(draft) ? config : config.without(KEY);
    }

    static void checkHeld(Choices choices) {
        if (isNeeded(choices.settings()) && !isHeld(choices.settings(), choices.secrets())) {
            throw SyncException.config(
                    "The masking key cannot be found.", "Paste your copy of it below, or make a new key.");
        }
    }
}
