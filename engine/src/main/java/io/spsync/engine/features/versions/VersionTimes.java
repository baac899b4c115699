package io.spsync.engine.features.versions;

import io.spsync.core.source.Version;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Graph has been reported to convert a version's time to UTC twice. The newest version was saved when its item was last
 * changed, so the two times show whether that happened, and by which offset.
 */
final class VersionTimes {
    /** Every zone is a whole number of these from UTC. */
    private static final long ZONE_STEP_SECONDS = Duration.ofMinutes(15).toSeconds();

    private VersionTimes() {}

    /**
     * Undoes such a shift. A time is null where the zones that have that offset disagree on it, as they may across a
     * change to daylight saving time.
     *
     * @param versions oldest first
     * @param configured the site's zone, which counts alone if it has that offset
     */
    static List<Version> inUtc(List<Version> versions, @Nullable Instant modified, @Nullable ZoneId configured) {
        Instant newest = versions.get(versions.size() - 1).saved();
        if (modified == null || newest == null) {
            return versions;
        }
        long offset = modified.getEpochSecond() - newest.getEpochSecond();
        // Where a version has the item's time, the later ones were saved since the item was read.
        if (offset % ZONE_STEP_SECONDS != 0
                || versions.stream().anyMatch(version -> sameSecond(version.saved(), modified))) {
            return versions;
        }
        Predicate<ZoneId> fits = zone -> zone.getRules().getOffset(newest).getTotalSeconds() == offset;
        List<ZoneId> zones = configured != null && fits.test(configured)
                ? List.of(configured)
                : ZoneId.getAvailableZoneIds().stream()
                        .map(ZoneId::of)
                        .filter(fits)
                        .toList();
        return zones.isEmpty()
                ? versions
                : versions.stream().map(version -> unshifted(version, zones)).toList();
    }

    private static Version unshifted(Version version, List<ZoneId> zones) {
        List<Instant> readings = Stream.ofNullable(version.saved())
                .flatMap(saved -> zones.stream()
                        .map(zone -> saved.plusSeconds(
                                zone.getRules().getOffset(saved).getTotalSeconds())))
                .distinct()
                .toList();
        return new Version(
                version.major(),
                version.minor(),
                readings.size() == 1 ? readings.get(0) : null,
                version.editor(),
                version.approved(),
                version.values());
    }

    private static boolean sameSecond(@Nullable Instant one, Instant other) {
        return one != null && one.getEpochSecond() == other.getEpochSecond();
    }
}
