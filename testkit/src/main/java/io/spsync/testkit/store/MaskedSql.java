package io.spsync.testkit.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement with its quoted names and its literals taken out, so that a pattern meets only its own words.
 *
 * @param quoted what was taken out, each under its number in the text
 */
public record MaskedSql(String text, List<String> quoted) {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]++|\"\")*+\"|'(?:[^']++|'')*+'");
    private static final Pattern MASK = Pattern.compile("[\"']m(\\d+)[\"']");
    private static final Pattern REPEATED_ITEM = Pattern.compile("(, [^,]++(?:,[^,]++)??)(?:\\1(?=[,)]))++");
    private static final Map<String, String> SHAPES = new ConcurrentHashMap<>();

    public static MaskedSql of(String sql) {
        List<String> quoted = new ArrayList<>();
        String text = QUOTED.matcher(sql).replaceAll(found -> {
            char mark = found.group().charAt(0);
            quoted.add(found.group());
            return mark + "m" + (quoted.size() - 1) + mark;
        });
        return new MaskedSql(text, quoted);
    }

    /** The same for statements that differ only in names, literals and how often an item of a list is repeated. */
    public String shape() {
        return SHAPES.computeIfAbsent(text, statement -> {
            String alike = statement.replaceAll("(?<=[\"']m|\\bc|@P)\\d+", "0").replaceAll("\\s+", " ");
            return REPEATED_ITEM.matcher(alike).replaceAll("$1");
        });
    }

    /** Puts back what was taken out, into the text or one derived from it. */
    public String restore(String masked) {
        return MASK.matcher(masked)
                .replaceAll(mask -> Matcher.quoteReplacement(quoted.get(Integer.parseInt(mask.group(1)))));
    }
}
