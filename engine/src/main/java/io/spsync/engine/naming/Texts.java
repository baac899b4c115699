package io.spsync.engine.naming;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Text that every destination can hold. */
public final class Texts {
    private static final char REPLACEMENT = '\uFFFD';
    private static final Pattern NUL_IN_JSON = Pattern.compile("(?<!\\\\)((?:\\\\\\\\)*+)\\\\u0000");

    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private Texts() {}

    /** Titles that were pasted or imported may differ in ways that nobody can see on the page. */
    public static String asSeen(String text) {
        if (text.chars().allMatch(c -> c >= ' ' && c <= '~') && !text.contains("  ")) {
            return text.strip();
        }
        return SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
    }

    /** Replaces NULs and lone surrogates. Returns the very same string when there are none. */
    public static String clean(String text) {
        char[] cleaned = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c == 0 || Character.isSurrogate(c)) && !isPaired(text, i)) {
                cleaned = cleaned == null ? text.toCharArray() : cleaned;
                cleaned[i] = REPLACEMENT;
            }
        }
        return cleaned == null ? text : new String(cleaned);
    }

    /** Also replaces escaped NULs, which would make a later cast to a JSON type fail. */
    public static String cleanJson(String json) {
        return clean(json.contains("\\u0000") ? NUL_IN_JSON.matcher(json).replaceAll("$1" + REPLACEMENT) : json);
    }

    /** Shows what {@link #clean} would replace as escapes, and cuts the text to about so many characters. */
    public static String quoted(String text, int maxLength) {
        String kept = text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
        String cleaned = clean(kept);
        StringBuilder quoted = new StringBuilder();
        for (int i = 0; i < kept.length(); i++) {
            char c = kept.charAt(i);
            if (c == cleaned.charAt(i)) {
                quoted.append(c);
            } else {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return quoted.toString();
    }

    private static boolean isPaired(String text, int i) {
        return (i + 1 < text.length() && Character.isSurrogatePair(text.charAt(i), text.charAt(i + 1)))
                || (i > 0 && Character.isSurrogatePair(text.charAt(i - 1), text.charAt(i)));
    }
}
