package io.spsync.graph.items;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's time zone, known by its rules or only by its standard offset. */
sealed interface SiteZone {
    /** Such as {@code (UTC+01:00) Amsterdam, Berlin}, {@code (UTC) Dublin} or {@code -08:00}. */
    Pattern DESCRIPTION =
            Pattern.compile("\\(?(?:(?:UTC|GMT)? ?([-+])(0?\\d|1[0-4])(?::?([0-5]\\d))?(?::00)?|UTC|GMT)(?:\\)(.*))?");

    /** Null when it depends on summer time, which is not known. */
    @Nullable
    LocalDate day(Instant instant);

    boolean isMidnight(Instant instant);

    /** Nobody has recorded the form in which Graph words a zone, so any that states an offset or an IANA name will do. */
    static Optional<SiteZone> parse(String text, Instant now) {
        Matcher described = DESCRIPTION.matcher(text.strip());
        if (!described.matches()) {
            return text.contains("/") && ZoneId.getAvailableZoneIds().contains(text)
                    ? Optional.of(new Rules(ZoneId.of(text)))
                    : Optional.empty();
        }
        int size = number(described.group(2)) * Midnights.HOUR + number(described.group(3)) * 60;
        int standard = "-".equals(described.group(1)) ? -size : size;
        String places = described.group(4) == null ? "" : described.group(4);
        return Stream.of(places.split(","))
                .map(place -> "/" + place.strip().replace(' ', '_'))
                .flatMap(city -> ZoneId.getAvailableZoneIds().stream()
                        .filter(name -> name.endsWith(city))
                        .sorted())
                .map(ZoneId::of)
                .filter(zone -> zone.getRules().getStandardOffset(now).getTotalSeconds() == standard)
                .<SiteZone>map(Rules::new)
                .findFirst()
                .or(() -> Optional.of(new Offset(standard)));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    record Rules(ZoneId zone) implements SiteZone {
        @Override
        public LocalDate day(Instant instant) {
            return Dates.dayIn(zone, instant);
        }

        @Override
        public boolean isMidnight(Instant instant) {
            return LocalTime.ofInstant(instant, zone).equals(LocalTime.MIDNIGHT);
        }
    }

    /** @param standard in seconds */
    record Offset(int standard) implements SiteZone {
        @Override
        public @Nullable LocalDate day(Instant instant) {
            return Midnights.day(instant, List.of(standard, summer()), standard, summer());
        }

        @Override
        public boolean isMidnight(Instant instant) {
            return Midnights.isMidnight(instant, standard) || Midnights.isMidnight(instant, summer());
        }

        /** SharePoint's zones at UTC+11 have no summer time, which would make a midnight of 12:00 UTC. */
        private int summer() {
            return standard == 11 * Midnights.HOUR ? standard : standard + Midnights.HOUR;
        }
    }
}
