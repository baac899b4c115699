package io.spsync.engine.naming;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a SharePoint name into lower-case words joined by underscores. */
public final class SnakeCase {
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9a-fA-F]{4})_");

    /**
     * The last capital of an acronym and its plural ending, as in {@code RFIs}. Between a longer acronym and another
     * word, {@code Is} and {@code As} are words themselves, as in {@code PDFIsSigned}.
     */
    private static final Pattern PLURAL =
            Pattern.compile("(?<=\\p{Lu})(?!(?<=\\p{Lu}{3})[IA]s\\p{Lu})(\\p{Lu})s(?![\\p{Ll}\\p{M}])");

    private static final Pattern SPLIT_PLURAL = Pattern.compile("_(?=\\p{L}s(?!\\p{L}))");

    private SnakeCase() {}

    /** Empty when the name has no letter or digit. */
    public static String of(String name) {
        return split(decoded(name), true);
    }

    /** The words that stored names may have: with an acronym's plural split, as in {@code rf_is}. */
    public static String withSplitPlurals(String name) {
        return split(decoded(name), false);
    }

    /** Whether two results are the same words, but for where an acronym's plural is split. */
    public static boolean same(String words, String others) {
        return SPLIT_PLURAL
                .matcher(words)
                .replaceAll("")
                .equals(SPLIT_PLURAL.matcher(others).replaceAll(""));
    }

    private static String decoded(String name) {
        String decoded = ESCAPE.matcher(name)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
        return Normalizer.normalize(decoded, Normalizer.Form.NFC);
    }

    private static String split(String name, boolean joinPlurals) {
        int[] text = name.codePoints().toArray();
        Set<Integer> plurals = joinPlurals
                ? PLURAL.matcher(name)
                        .results()
                        .map(plural -> name.codePointCount(0, plural.start()))
                        .collect(Collectors.toSet())
                : Set.of();
        StringBuilder words = new StringBuilder();
        boolean inWord = false;
        int lastLetter = 0;
        for (int i = 0; i < text.length; i++) {
            if (!Character.isLetterOrDigit(text[i]) && !(inWord && isMark(text[i]))) {
                inWord = false;
                lastLetter = 0;
                continue;
            }
            boolean nextIsLower = i + 1 < text.length && Character.isLowerCase(text[i + 1]) && !plurals.contains(i);
            boolean caseChange = Character.isUpperCase(text[i]) && (Character.isLowerCase(lastLetter) || nextIsLower);
            if (!words.isEmpty() && (!inWord || caseChange)) {
                words.append('_');
            }
            words.appendCodePoint(text[i]);
            inWord = true;
            lastLetter = Character.isLetter(text[i]) ? text[i] : lastLetter;
        }
        return words.toString().toLowerCase(Locale.ROOT);
    }

    /** For stores that take no other letters: accents go, and the rest are spelled by their code. */
    static String inAscii(String words) {
        return Normalizer.normalize(words, Normalizer.Form.NFD)
                .replaceAll("(?<=[a-z])\\p{M}+", "")
                .codePoints()
                .mapToObj(c -> c < 0x80 ? Character.toString(c) : "u" + Integer.toHexString(c))
                .collect(Collectors.joining());
    }

    /** The vowel signs of many scripts are marks, and belong to the letter before them. */
    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
