package io.spsync.app.config;

import io.spsync.core.Nearest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The keys under one setting, in the file's order. */
record Section(Setting parent, Map<String, Setting> settings) {
    /** Anything else in a key's place may be a secret that lost its key. */
    private static final Pattern SAFE_TO_SHOW = Pattern.compile("[\\p{L}_ <-]{1,30}");

    Section allow(List<Key<?>> keys) {
        return allowNames(keys.stream().map(Key::name).toList());
    }

    Section allowNames(List<String> known) {
        settings.forEach((key, setting) -> {
            if (!known.contains(key)) {
                String shown = SAFE_TO_SHOW.matcher(key).matches() ? " '" + key + "'" : "";
                throw setting.error("Unknown key" + shown + " in " + parent.name() + ".", advice(key, known));
            }
        });
        return this;
    }

    <T> Optional<T> value(Key<T> key) {
        return find(key).map(key.reader());
    }

    /** For a value that needs more checks than its shape gives, whose errors must name its line. */
    Optional<Setting> find(Key<?> key) {
        return find(key.name());
    }

    Setting require(Key<?> key, String remedy) {
        return require(key.name(), remedy);
    }

    Optional<Setting> find(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    Setting require(String key, String remedy) {
        return find(key)
                .orElseThrow(() -> parent.error("`" + key + "` is missing from " + parent.name() + ".", remedy));
    }

    private static String advice(String key, List<String> known) {
        return key.contains("\u00a0")
                ? "The line holds a no-break space, as text copied from a web page may. Type its spaces again."
                : MisplacedKey.advice(key).orElseGet(() -> Nearest.advice(key, known));
    }
}
