package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;

/** {@code POST /$batch}: answers each part by itself, and lists the answers in another order. */
final class BatchRoute {
    private static final int MAX_PARTS = 20;

    interface Parts {
        Reply answer(String method, String url);
    }

    private record Answer(String id, Reply reply) {}

    private BatchRoute() {}

    static Reply answer(RouteCall call, byte[] body, Parts parts) {
        JsonNode requests = WireJson.parse(body).path("requests");
        check(requests);
        var answers = new ArrayList<Answer>();
        for (JsonNode part : requests) {
            String url = part.path("url").asText();
            answers.add(new Answer(
                    part.path("id").asText(),
                    parts.answer(part.path("method").asText(), url.startsWith("/") ? url : "/" + url)));
        }
        Collections.shuffle(answers, new Random(call.requestId().hashCode()));
        boolean failed = call.tenant().switches.is(Switch.ThrottledBatch.FAILED_DEPENDENCY)
                && answers.stream().anyMatch(answer -> answer.reply().status() == 429);
        Reply whole = Reply.of(failed ? 424 : 200, "application/json", WireJson.bytes(out -> write(out, answers)));
        return answers.stream()
                .map(Answer::reply)
                .filter(part -> part.delivery() != Reply.Delivery.WHOLE)
                .findFirst()
                .map(broken -> whole.delivered(broken.delivery(), broken.amount()))
                .orElse(whole);
    }

    private static void check(JsonNode requests) {
        if (!requests.isArray() || requests.isEmpty() || requests.size() > MAX_PARTS) {
            throw GraphError.badRequest("A batch holds from 1 to " + MAX_PARTS + " requests");
        }
        var ids = new HashSet<String>();
        for (JsonNode part : requests) {
            if (!part.hasNonNull("id")
                    || !part.path("method").isTextual()
                    || !part.path("url").isTextual()
                    || !ids.add(part.path("id").asText())) {
                throw GraphError.badRequest("Each request in a batch needs a method, a url and an id of its own");
            }
        }
    }

    private static void write(JsonGenerator out, List<Answer> answers) throws IOException {
        out.writeStartObject();
        out.writeArrayFieldStart("responses");
        for (Answer answer : answers) {
            Reply reply = answer.reply();
            byte[] body = reply.body().get();
            out.writeStartObject();
            out.writeStringField("id", answer.id());
            out.writeNumberField("status", reply.status());
            out.writeObjectField("headers", reply.headers());
            if (reply.isJson()) {
                out.writeFieldName("body");
                out.writeRawValue(new String(body, UTF_8));
            } else if (body.length > 0) {
                out.writeBinaryField("body", body);
            }
            out.writeEndObject();
        }
        out.writeEndArray();
        out.writeEndObject();
    }
}
