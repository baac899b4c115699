package io.spsync.app.output;

import io.spsync.engine.ListName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the messages that say the same of different lists, and names many lists in a few words. */
public final class Alike {
    /** How many stand for a larger number. Up to this many messages are never folded. */
    public static final int EXAMPLES = 3;

    static final String ADDRESS = "https?://[^\\s']*[^\\s'.,:;)]";

    private static final int MOST_NAMED = 5;

    /** A quoted name, which stays, or an address, an id, a time or a number, which does not. */
    private static final Pattern PARTICULAR = Pattern.compile("(?<!\\w)('.*?')(?!\\w)|" + ADDRESS
            + "|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\b\\d[\\d,.:TZ-]*\\b");

    private Alike() {}

    /** The text without what differs from one list to the next. */
    public static String pattern(@Nullable ListName list, String text) {
        String general = text;
        if (list != null) {
            // A site's address may hold spaces, which the pattern of an address stops at.
            general = list.siteUrl().isEmpty() ? general : general.replace(list.siteUrl(), "https://site");
            general = general.replace("ist '" + list.title() + "'", "ist");
            general = list.table() == null || list.combined() ? general : general.replace(list.table(), "table");
        }
        return PARTICULAR
                .matcher(general)
                .replaceAll(found -> found.group(1) == null ? "#" : Matcher.quoteReplacement(found.group(1)));
    }

    /** Groups by pattern, in the order of first appearance. A few with one pattern are grouped by their very text. */
    public static <T> List<List<T>> groups(List<T> all, Function<T, String> pattern, Function<T, String> text) {
        return by(all, pattern).stream()
                .flatMap(group -> group.size() > EXAMPLES ? Stream.of(group) : by(group, text).stream())
                .toList();
    }

    /** The lists of each table, in the order of first appearance. A list without a table stands alone. */
    public static <T> List<List<T>> byTable(List<T> all, Function<T, ListName> name) {
        return by(all, each -> {
            ListName list = name.apply(each);
            return list.table() == null ? list : list.table();
        });
    }

    /** Such as "sales_projects, sales_clients" or "proj_risks on 300 sites (a, b, c and 297 more)". */
    public static String names(List<ListName> lists) {
        List<List<ListName>> tables = byTable(lists.stream().distinct().toList(), list -> list);
        if (tables.size() == 1 && tables.get(0).size() > 1) {
            return name(tables.get(0)) + " ("
                    + some(tables.get(0).stream().map(ListName::siteUrl).toList()) + ")";
        }
        if (tables.size() > MOST_NAMED) {
            return Formats.count(lists.stream().distinct().count(), "list") + " ("
                    + some(tables.stream().map(Alike::name).toList()) + ")";
        }
        return tables.stream().map(Alike::name).collect(Collectors.joining(", "));
    }

    /** The first few, and how many more there are. */
    public static String some(List<String> names) {
        return names.size() <= EXAMPLES + 1
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, EXAMPLES)) + " and " + Formats.number(names.size() - EXAMPLES)
                        + " more";
    }

    private static String name(List<ListName> ofTable) {
        return ofTable.size() == 1
                ? ofTable.get(0).label()
                : ofTable.get(0).table() + " on " + Formats.count(ofTable.size(), "site");
    }

    /** In the order of first appearance. */
    public static <T> List<List<T>> by(Collection<T> all, Function<T, ?> key) {
        return List.copyOf(all.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
