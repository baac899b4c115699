package io.spsync.app.recording;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces numbers, dates and yes or no. What decides how SPSync reads one stays, and its size does not. */
final class NumberScrubber {
    private static final Pattern DATE = Pattern.compile(
            "\\d{4}-(\\d\\d)-\\d\\d(?:([T ])(\\d\\d:\\d\\d(?::\\d\\d)?)(\\.\\d{1,9})?(Z|[+-]\\d\\d:\\d\\d)?)?");
    private static final String UNIT = "[-\\u2212(]?\\p{L}{0,3}\\.?\\p{Sc}?\\p{Z}?[-\\u2212(]?";
    private static final String SEPARATOR = "[.,'\\u2019\\p{Z}]";
    private static final Pattern FORMATTED = Pattern.compile(
            "(" + UNIT + ")(\\d{1,30}(?:" + SEPARATOR + "\\d{1,30}){0,9})(\\p{Z}?(?:%|\\p{Sc}|\\p{L}{1,3}\\.?)?[-)]?)");
    private static final Pattern GROUP = Pattern.compile("(" + SEPARATOR + ")(\\d+)");
    private static final List<List<String>> FLAGS =
            List.of(List.of("1", "0"), List.of("Yes", "No"), List.of("true", "false"));

    /** SharePoint pads a number's inner form to so many digits. */
    private static final int PADDED_DIGITS = 15;

    private static final Instant FIRST_TIME = Instant.parse("2001-01-01T00:00:00Z");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

    private final Substitutes pseudonyms;
    private final Map<String, String> saveTimes = new HashMap<>();

    /** @param saved every time of a creation or an edit. They keep their order, so that histories still make sense. */
    NumberScrubber(Substitutes pseudonyms, SortedSet<String> saved) {
        this.pseudonyms = pseudonyms;
        for (String time : saved) {
            if (time.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z")) {
                saveTimes.put(
                        time, FIRST_TIME.plusSeconds(60L * saveTimes.size()).toString());
            }
        }
    }

    Optional<String> saveTime(String text) {
        return Optional.ofNullable(saveTimes.get(text));
    }

    /** Four digits, and two decimal places if it had any. Each column has its own, so that a counter gives no other away. */
    BigDecimal number(BigDecimal number, String column) {
        String key = column + " " + number.stripTrailingZeros();
        BigDecimal other = new BigDecimal(pseudonyms.digits(key, 4)
                + (number.stripTrailingZeros().scale() > 0 ? "." + pseudonyms.digits("." + key, 2) : ""));
        return number.signum() < 0 ? other.negate() : other;
    }

    /** @param place names the item and the column, since one replacement for every yes would be easy to guess */
    boolean flag(String place) {
        return pseudonyms.number(place, 2) == 0;
    }

    Optional<String> flagText(String text, String place) {
        return FLAGS.stream()
                .filter(pair -> pair.stream().anyMatch(text::equalsIgnoreCase))
                .findFirst()
                .map(pair -> pair.get(flag(place) ? 0 : 1));
    }

    /**
     * Another day in the same half of the year, and so mostly under the same summer time.
     *
     * @param dateOnly whether its time of day may be a site's midnight, which tells the zone and stays
     */
    Optional<String> date(String text, boolean dateOnly) {
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            return Optional.empty();
        }
        int month = Integer.parseInt(date.group(1));
        String day = LocalDate.of(2008 + pseudonyms.number("year " + text, 12), month >= 4 && month <= 9 ? 6 : 1, 2)
                .plusDays(pseudonyms.number("day " + text, 50))
                .toString();
        if (date.group(2) == null) {
            return Optional.of(day);
        }
        String time = dateOnly && date.group(3).matches("\\d\\d:(00|15|30|45)(:00)?")
                ? date.group(3)
                : TIME.format(LocalTime.ofSecondOfDay(pseudonyms.number("time " + text, 86_400)));
        return Optional.of(day
                + date.group(2)
                + time
                + Objects.toString(date.group(4), "").replaceAll("\\d", "0")
                + Objects.toString(date.group(5), ""));
    }

    /** A number as text, such as {@code ($1,234.50)}. It keeps its sign, its symbol and its last two separators. */
    Optional<String> formatted(String text, String column) {
        Matcher number = FORMATTED.matcher(text);
        return number.matches()
                ? Optional.of((number.group(1) + digits(number.group(2), column + " " + text) + number.group(3))
                        .replaceAll("\\p{L}+", "kr"))
                : Optional.empty();
    }

    private String digits(String digits, String key) {
        List<MatchResult> groups = GROUP.matcher(digits).results().toList();
        if (groups.isEmpty()) {
            return pseudonyms.digits(key, 4);
        } else if (groups.size() == 1 && digits.length() > PADDED_DIGITS) {
            return pseudonyms.digits(key, 4) + groups.get(0).group(1) + "0".repeat(PADDED_DIGITS - 4);
        }
        // 1234.567 and 0.123 can only be fractions, while 12.345 could be thousands.
        boolean ungrouped = groups.size() == 1
                && groups.get(0).group(2).length() == 3
                && (groups.get(0).start() > 3 || digits.startsWith("0"));
        return pseudonyms.digits(key, ungrouped ? 4 : 2)
                + groups.stream()
                        .skip(Math.max(0, groups.size() - 2))
                        .map(group -> group.group(1)
                                + pseudonyms.digits(
                                        group.start() + key,
                                        Math.min(group.group(2).length(), 4)))
                        .collect(Collectors.joining());
    }
}
