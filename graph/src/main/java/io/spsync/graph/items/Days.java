package io.spsync.graph.items;

import io.spsync.core.source.Evidence;
import io.spsync.core.source.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the day of a date-only value: by the config's zone, else by the site's, else by the site's other dates. */
final class Days {
    private static final String ZONE = "zone";
    private static final String DOUBT =
            "could be either of two days, and the site does not tell its time zone; set time_zone in the config";

    private final @Nullable ZoneId configured;
    private final Region region;
    private final Evidence evidence;
    private final Set<String> facts = new HashSet<>();
    private boolean parsed;
    private @Nullable SiteZone zone;
    private Midnights midnights = Midnights.of(Set.of());
    private boolean zoneUsed;
    private boolean siteAsked;

    Days(@Nullable ZoneId configured, Region region, Evidence evidence) {
        this.configured = configured;
        this.region = region;
        this.evidence = evidence;
    }

    /** Takes in what the evidence and the site now say. */
    void reconsider() {
        zoneUsed = false;
        if (configured != null) {
            return;
        }
        facts.addAll(evidence.facts(Evidence.SITE_DATES));
        midnights = Midnights.of(facts);
        evidence.conclude(ZONE, region.timeZone());
        evidence.conclude(Evidence.SITE_DATES, midnights.offsets().toString());
        siteAsked = !region.wasNeverAsked();
        parsed = false;
    }

    void learn(Instant instant) {
        if (configured == null && zone() == null) {
            Midnights.fact(instant).filter(facts::add).ifPresent(fact -> {
                evidence.add(Evidence.SITE_DATES, facts);
                reconsider();
            });
        }
    }

    Value resolve(Instant instant) {
        if (configured != null) {
            return new Value.Day(Dates.dayIn(configured, instant));
        }
        // A value that does not fit may be due to a zone that was changed, or that the site would tell by now.
        if (!fits(instant)) {
            region.ask();
        }
        SiteZone known = zone();
        if (!zoneUsed) {
            evidence.use(ZONE, region.timeZone());
            zoneUsed = true;
        }
        LocalDate day = known == null ? inferred(instant) : known.day(instant);
        if (day == null) {
            evidence.doubt();
            return new Value.Flawed(null, instant.toString(), DOUBT);
        }
        return new Value.Day(day);
    }

    private boolean fits(Instant instant) {
        SiteZone known = zone();
        return known == null ? siteAsked && Midnights.evidentOffset(instant).isPresent() : known.isMidnight(instant);
    }

    /** Parsed when it is first needed, which an idle run never does. */
    private @Nullable SiteZone zone() {
        if (!parsed) {
            zone = SiteZone.parse(region.timeZone(), region.askedAt()).orElse(null);
            parsed = true;
        }
        return zone;
    }

    private @Nullable LocalDate inferred(Instant instant) {
        OptionalInt offset = Midnights.evidentOffset(instant);
        if (offset.isPresent()) {
            return Midnights.dayAt(instant, offset.getAsInt());
        }
        evidence.use(Evidence.SITE_DATES, midnights.offsets().toString());
        return midnights.day(instant);
    }
}
