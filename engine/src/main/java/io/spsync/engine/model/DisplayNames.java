package io.spsync.engine.model;

import static java.util.Objects.requireNonNull;

import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.ModelTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives out names for people to read, each on one line and unlike the others in more than case. */
final class DisplayNames {
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}\\p{Cc}]+");

    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    String take(String wanted) {
        String stem = oneLine(wanted);
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + " " + number;
        }
        return name;
    }

    static String oneLine(String text) {
        return BLANKS.matcher(text).replaceAll(" ").strip();
    }

    /** By table. Where two tables' lists have one title, each is followed by its site's, or by its table's name. */
    static Map<String, String> ofLists(List<CatalogList> lists) {
        Map<String, List<CatalogList>> byTable = lists.stream().collect(Collectors.groupingBy(CatalogList::table));
        Map<String, String> titles = new HashMap<>();
        Map<String, Integer> uses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byTable.forEach((table, sharing) -> {
            String title = commonTitle(sharing);
            titles.put(table, title.isEmpty() ? table : title);
            uses.merge(title, 1, Integer::sum);
        });
        titles.replaceAll((table, title) -> {
            CatalogList first = requireNonNull(byTable.get(table)).get(0);
            String place = first.combined() || first.siteTitle().isBlank() ? table : first.siteTitle();
            return uses.getOrDefault(title, 1) == 1 ? title : title + " (" + place + ")";
        });
        return titles;
    }

    static String ofChild(ModelTable parent, CatalogTable child) {
        String column = child.columns().stream()
                .map(each -> oneLine(each.origin().displayName()))
                .filter(title -> !title.isEmpty() && !title.equals("ID"))
                .findFirst()
                .orElse(child.name());
        return parent.displayName() + " - "
                + switch (child.role()) {
                    case HISTORY -> "History";
                    case PERMISSIONS -> "Permissions";
                    case ITEMS, VALUES, LOG, OTHER -> column;
                };
    }

    private static String commonTitle(List<CatalogList> lists) {
        Map<String, Long> counts = lists.stream()
                .collect(Collectors.groupingBy(
                        list -> oneLine(list.title()), LinkedHashMap::new, Collectors.counting()));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
