package io.spsync.graph.items;

import io.spsync.core.source.Evidence;
import io.spsync.core.source.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/** A site's time zone and language as one list knows them. The last answer is kept, so an outage changes no value. */
final class Region {
    private static final String ZONE = "time zone";
    private static final String LANGUAGE = "language";
    private static final String ASKED_AT = "asked at";
    private static final Duration ASK_EVERY = Duration.ofDays(1);

    private final SiteSettings settings;
    private final Site site;
    private final Evidence evidence;
    private final Runnable answered;
    private boolean asked;

    /** @param answered runs after the site was asked */
    Region(SiteSettings settings, Site site, Evidence evidence, Runnable answered) {
        this.answered = answered;
        this.settings = settings;
        this.site = site;
        this.evidence = evidence;
    }

    /** As the site words it; empty when it has not told. */
    String timeZone() {
        return evidence.note(ZONE);
    }

    String language() {
        return evidence.note(LANGUAGE);
    }

    boolean wasNeverAsked() {
        return evidence.note(ASKED_AT).isEmpty();
    }

    boolean isStale() {
        return !settings.isWithin(askedAt(), ASK_EVERY);
    }

    Instant askedAt() {
        return Objects.requireNonNullElse(Dates.instant(evidence.note(ASKED_AT)), Instant.EPOCH);
    }

    /** Asks the site, once a run at most. */
    void ask() {
        if (asked) {
            return;
        }
        asked = true;
        SiteSettings.Answer answer = settings.of(site);
        if (!answer.timeZone().isEmpty()) {
            evidence.note(ZONE, answer.timeZone());
        }
        if (!answer.language().isEmpty()) {
            evidence.note(LANGUAGE, answer.language());
        }
        evidence.note(ASKED_AT, answer.at().toString());
        answered.run();
    }
}
