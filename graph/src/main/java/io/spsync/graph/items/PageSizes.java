package io.spsync.graph.items;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The page sizes to try, one after the other, when a page is too heavy to arrive. */
final class PageSizes {
    private static final Pattern TOP = Pattern.compile("(?<=[?&])(?:\\$|%24)top=(\\d{1,9})");

    private PageSizes() {}

    /** The next size below the target's, or below the given one where a link does not show its size. */
    static OptionalInt below(String target, int assumed) {
        Matcher top = TOP.matcher(target);
        int size = top.find() ? Integer.parseInt(top.group(1)) : assumed;
        return IntStream.of(199, 40, 8, 1).filter(smaller -> smaller < size).findFirst();
    }

    /** False for a link of Graph's, which must be sent as it came. */
    static boolean canResize(String target) {
        return !target.contains("token=") && TOP.matcher(target).find();
    }

    static String resized(String target, int size) {
        return TOP.matcher(target).replaceFirst("\\$top=" + size);
    }
}
