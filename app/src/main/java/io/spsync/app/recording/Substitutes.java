package io.spsync.app.recording;

import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replacements that are drawn at random and remembered. None is computed from what it replaces, so no guess can be
 * tested against one, and the table is gone when the recording is made.
 */
final class Substitutes {
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";
    private static final int SYLLABLES = 4;

    private final Random random = new SecureRandom();
    private final Map<String, String> words = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, UUID> guids = new HashMap<>();
    private final Map<String, Long> numbers = new HashMap<>();

    /** Eight lower-case letters, which no other text gets. */
    String word(String text) {
        return words.computeIfAbsent(
                text,
                unused -> Stream.generate(this::draw)
                        .filter(taken::add)
                        .findFirst()
                        .orElseThrow());
    }

    String guid(String guid) {
        return guids.computeIfAbsent(guid.toLowerCase(Locale.ROOT), unused -> UUID.randomUUID())
                .toString();
    }

    /** From 0 to below the bound. */
    int number(String text, int bound) {
        return Math.floorMod(numbers.computeIfAbsent(text, unused -> random.nextLong()), bound);
    }

    /** None of them is 0, so that no reader drops one. */
    String digits(String text, int count) {
        return IntStream.range(0, count)
                .mapToObj(place -> Integer.toString(1 + number(place + " " + text, 9)))
                .collect(Collectors.joining());
    }

    private String draw() {
        StringBuilder word = new StringBuilder();
        for (int i = 0; i < SYLLABLES; i++) {
            word.append(CONSONANTS.charAt(random.nextInt(CONSONANTS.length())))
                    .append(VOWELS.charAt(random.nextInt(VOWELS.length())));
        }
        return word.toString();
    }
}
