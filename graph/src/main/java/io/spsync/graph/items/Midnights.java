package io.spsync.graph.items;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What date-only values tell of their site's zone. Most are midnight at one offset only. But 11:00 UTC is midnight at
 * both -11 and +13, 12:00 UTC at -12 and +12, and programs write 12:00 UTC and any other time on any site.
 *
 * @param offsets those that the site has been seen to use, in seconds and in order
 */
record Midnights(List<Integer> offsets) {
    static final int HOUR = 3600;

    private static final int DAY = 24 * HOUR;
    /** In minutes. */
    private static final Set<Integer> ODD_OFFSETS =
            Set.of(-570, -270, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825);

    // Stored facts. The seasons are the southern ones.
    private static final String ELEVEN_IN_SUMMER = "summer-11:00";
    private static final String ELEVEN_IN_WINTER = "winter-11:00";
    private static final String NOON_IN_WINTER = "winter-12:00";

    static Midnights of(Set<String> facts) {
        List<Integer> offsets = new ArrayList<>();
        facts.stream().filter(fact -> fact.matches("-?\\d{1,5}")).forEach(fact -> offsets.add(Integer.valueOf(fact)));
        // Only New Zealand and Fiji move their midnight between these two with the seasons.
        if (facts.contains(ELEVEN_IN_SUMMER) && facts.contains(NOON_IN_WINTER) && !facts.contains(ELEVEN_IN_WINTER)) {
            offsets.addAll(List.of(12 * HOUR, 13 * HOUR));
        }
        Collections.sort(offsets);
        return new Midnights(List.copyOf(offsets));
    }

    /** The one offset at which this is a site's midnight. */
    static OptionalInt evidentOffset(Instant instant) {
        int second = secondOfDay(instant);
        int offset = second <= 10 * HOUR ? -second : DAY - second;
        boolean used = offset % HOUR == 0 ? offset <= 11 * HOUR : offset % 60 == 0 && ODD_OFFSETS.contains(offset / 60);
        return used && isMidnight(instant, offset) ? OptionalInt.of(offset) : OptionalInt.empty();
    }

    static Optional<String> fact(Instant instant) {
        OptionalInt offset = evidentOffset(instant);
        if (offset.isPresent()) {
            // Programs write 00:00 UTC on any site.
            return offset.getAsInt() == 0 ? Optional.empty() : Optional.of(Integer.toString(offset.getAsInt()));
        }
        int month = instant.atOffset(ZoneOffset.UTC).getMonthValue();
        if (isMidnight(instant, 13 * HOUR)) {
            return Optional.of(month >= 5 && month <= 8 ? ELEVEN_IN_WINTER : ELEVEN_IN_SUMMER);
        }
        return isMidnight(instant, 12 * HOUR) && month >= 4 && month <= 9
                ? Optional.of(NOON_IN_WINTER)
                : Optional.empty();
    }

    /** Null when the offsets that the site may have disagree. */
    @Nullable
    LocalDate day(Instant instant) {
        if (offsets.isEmpty()) {
            return null;
        }
        // One offset may be the winter's or the summer's.
        int margin = offsets.size() == 1 ? HOUR : 0;
        return day(instant, offsets, offsets.get(0) - margin, offsets.get(offsets.size() - 1) + margin);
    }

    /** The day that starts then at one of the known offsets, or else the day on which the whole range agrees. */
    static @Nullable LocalDate day(Instant instant, List<Integer> known, int lowest, int highest) {
        for (int offset : known) {
            if (isMidnight(instant, offset)) {
                return dayAt(instant, offset);
            }
        }
        LocalDate day = dayAt(instant, lowest);
        return day.equals(dayAt(instant, highest)) ? day : null;
    }

    static boolean isMidnight(Instant instant, int offset) {
        return Math.floorMod(instant.getEpochSecond() + offset, DAY) == 0 && instant.getNano() == 0;
    }

    static LocalDate dayAt(Instant instant, int offset) {
        return LocalDate.ofEpochDay(Math.floorDiv(instant.getEpochSecond() + offset, DAY));
    }

    private static int secondOfDay(Instant instant) {
        return Math.floorMod(instant.getEpochSecond(), DAY);
    }
}
