package io.spsync.graph.items;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.Due;
import io.spsync.core.Timekeeper;
import io.spsync.core.source.Site;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Asks sites for their time zone and language, which only Graph's beta gives. The lists of a site share an answer. */
public final class SiteSettings {
    private static final Duration SHARED_FOR = Duration.ofMinutes(10);

    /** Each text is empty where the site did not tell. */
    record Answer(String timeZone, String language, Instant at) {}

    private final GraphClient client;
    private final Timekeeper time;
    private final Map<String, AtomicReference<@Nullable Answer>> answers = new ConcurrentHashMap<>();

    public SiteSettings(GraphClient client, Timekeeper time) {
        this.client = client;
        this.time = time;
    }

    Answer of(Site site) {
        AtomicReference<@Nullable Answer> last = answers.computeIfAbsent(site.id(), id -> new AtomicReference<>());
        synchronized (last) {
            Answer answer = last.get();
            if (answer == null || !isWithin(answer.at(), SHARED_FOR)) {
                answer = ask(site);
                last.set(answer);
            }
            return answer;
        }
    }

    /** @param known stands in for an answer that does not come */
    public Optional<ZoneId> timeZone(Site site, @Nullable ZoneId known) {
        Answer answer = of(site);
        return answer.timeZone().isEmpty() ? Optional.ofNullable(known) : ExactZones.of(answer.timeZone(), answer.at());
    }

    boolean isWithin(Instant then, Duration age) {
        return !Due.since(then, age, time.now());
    }

    private Answer ask(Site site) {
        String target = client.target("").replaceFirst("/v1\\.0$", "/beta") + "/sites/" + site.id() + "/settings";
        try {
            JsonNode reply = client.get(target, GraphClient.ITEM_UNITS, GraphJson::tree);
            // The documented example wraps the settings, which no other single resource does.
            JsonNode settings = reply.path("value").isObject() ? reply.path("value") : reply;
            return new Answer(
                    settings.path("timeZone").asText(""),
                    settings.path("languageTag").asText(""),
                    time.now());
        } catch (GraphFailure failure) {
            // The beta promises nothing, so no failure of it may fail a list.
            return new Answer("", "", time.now());
        }
    }
}
