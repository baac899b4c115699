package io.spsync.search.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.http.RestJson;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.sync.FakeTime;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Azure AI Search as its REST specification and its documented limits describe it. */
final class FakeService implements Function<ReceivedRequest, Answer> {
    static final String KEY = "admin-key-0123";
    static final String TOKEN = "entra-token-4567";
    private static final Pattern INDEX = Pattern.compile("/indexes/([^/]+)(/docs/search\\.(?:index|post\\.search))?");

    final FakeTime time = new FakeTime();
    final InjectedFaults injectedFaults = new InjectedFaults();
    volatile Duration delay = Duration.ofMillis(600);
    volatile int maxIndexes = 50;
    volatile int maxFields = 1000;

    /** The published rule forbids them, and the service is said to take them. */
    volatile boolean takesDoubleDashes;

    volatile ToIntFunction<String> trouble = key -> 0;
    private final Map<String, FakeIndex> indexes = new TreeMap<>();

    @Override
    public Answer apply(ReceivedRequest asked) {
        return injectedFaults.before(this::answer).apply(asked);
    }

    private synchronized Answer answer(ReceivedRequest asked) {
        try {
            if (!asked.header("api-key").equals(KEY)
                    && !asked.header("Authorization").equals("Bearer " + TOKEN)) {
                throw new Refusal(403, "Authorization failed");
            }
            Refusal.unless("2025-09-01".equals(asked.query().get("api-version")), "Invalid or missing api-version");
            if (asked.body().remaining() > 16 << 20) {
                throw new Refusal(413, "The request is too large");
            }
            return route(asked);
        } catch (Refusal refusal) {
            ObjectNode body = RestJson.object();
            body.putObject("error").put("code", "").put("message", refusal.getMessage());
            return Answer.of(refusal.status, body);
        }
    }

    private Answer route(ReceivedRequest asked) {
        ObjectNode reply = RestJson.object();
        if (asked.path().equals("/servicestats")) {
            reply.withObject("/counters/indexesCount")
                    .put("usage", indexes.size())
                    .put("quota", maxIndexes);
            reply.putObject("limits").put("maxFieldsPerIndex", maxFields);
            return Answer.of(200, reply);
        }
        if (asked.path().equals("/indexes")) {
            ArrayNode listed = reply.putArray("value");
            indexes.keySet().forEach(name -> listed.addObject().put("name", name));
            return Answer.of(200, reply);
        }
        Matcher path = INDEX.matcher(asked.path());
        assertThat(path.matches()).as(asked.path()).isTrue();
        String name = path.group(1);
        Refusal.unless(
                name.matches("[a-z0-9][a-z0-9-]{0,126}[a-z0-9]") && (takesDoubleDashes || !name.contains("--")),
                "Invalid index name");
        JsonNode body = RestJson.parse(asked.bytes());
        String call = asked.method() + Objects.toString(path.group(2), "");
        if (call.equals("PUT")) {
            return define(name, asked, (ObjectNode) body);
        }
        FakeIndex index = Optional.ofNullable(indexes.get(name)).orElseThrow(() -> new Refusal(404, "No such index"));
        return switch (call) {
            case "GET" -> Answer.of(200, index.definition().deepCopy().put("@odata.context", "$metadata#indexes"));
            case "DELETE" -> {
                indexes.remove(name);
                yield Answer.of(204, "");
            }
            case "POST/docs/search.post.search" -> Answer.of(200, index.search(body, time.now()));
            case "POST/docs/search.index" -> {
                ArrayNode results = index.write(body.path("value"), time.now().plus(delay), trouble);
                reply.set("value", results);
                yield Answer.of(results.findValuesAsText("status").contains("false") ? 207 : 200, reply);
            }
            default -> throw new Refusal(405, "Method not allowed");
        };
    }

    private Answer define(String name, ReceivedRequest asked, ObjectNode definition) {
        Refusal.unless(asked.header("Prefer").equals("return=representation"), "The Prefer header is required");
        boolean exists = indexes.containsKey(name);
        FakeIndex index = indexes.getOrDefault(name, new FakeIndex());
        String tag = asked.header("If-Match");
        if ((exists && asked.header("If-None-Match").equals("*"))
                || !(tag.isEmpty()
                        || tag.equals(index.definition().path("@odata.etag").asText()))) {
            throw new Refusal(412, "The precondition failed");
        }
        Refusal.unless(definition.path("name").asText().equals(name), "The names differ");
        FakeDefinitions.check(definition, maxFields);
        if (!exists && indexes.size() >= maxIndexes) {
            throw new Refusal(429, "The index quota is used up");
        }
        index.define(definition);
        indexes.put(name, index);
        return Answer.of(exists ? 200 : 201, definition);
    }
}
