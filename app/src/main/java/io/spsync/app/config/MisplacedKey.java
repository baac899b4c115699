package io.spsync.app.config;

import java.util.List;
import java.util.Optional;

/** Says where a key belongs that is spelt right and stands in the wrong section. */
final class MisplacedKey {
    private MisplacedKey() {}

    /** Empty for a key of one word, such as {@code url}, which may have been meant for the section that it is in. */
    static Optional<String> advice(String key) {
        return Optional.of(key)
                .filter(word -> word.contains("_"))
                .flatMap(MisplacedKey::place)
                .map(place -> "Move it " + place + ".");
    }

    private static Optional<String> place(String key) {
        if (has(ListsReader.defaultKeys(), key)) {
            return Optional.of("under `defaults`, or into an entry of a site's `lists`");
        } else if (has(SitesReader.KEYS.all(), key)) {
            return Optional.of("into an entry of `sites`");
        } else if (has(ConfigReader.KEYS.all(), key)) {
            return Optional.of("to the top level of the config, with no indent");
        }
        return Optional.empty();
    }

    private static boolean has(List<Key<?>> keys, String name) {
        return keys.stream().anyMatch(key -> key.name().equals(name));
    }
}
