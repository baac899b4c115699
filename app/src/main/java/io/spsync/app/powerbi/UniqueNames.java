package io.spsync.app.powerbi;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/** Gives out names that are short enough for Power BI, and differ in more than case. */
final class UniqueNames {
    private static final int MAX_LENGTH = 100;

    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    UniqueNames(Collection<String> reserved) {
        taken.addAll(reserved);
    }

    String take(String wanted) {
        String name = cut(wanted, MAX_LENGTH);
        for (int number = 2; !taken.add(name); number++) {
            name = cut(wanted, MAX_LENGTH - 10) + " " + number;
        }
        return name;
    }

    static String cut(String text, int length) {
        return text.length() <= length
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
                        .strip();
    }
}
