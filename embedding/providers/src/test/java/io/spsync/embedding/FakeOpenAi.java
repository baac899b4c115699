package io.spsync.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.Embedding;
import io.spsync.http.RestJson;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The embeddings API as OpenAI and Azure describe it. A token is three bytes here, and a vector tells its text's length. */
final class FakeOpenAi implements Function<ReceivedRequest, Answer> {
    static final String KEY = "sk-right";
    static final String TOKEN = "entra-token";
    static final String MODEL = "text-embedding-3-small";

    private static final int MAX_INPUTS = 2048;
    private static final int MAX_TOKENS_OF_AN_INPUT = 8192;
    private static final int MAX_TOKENS_OF_A_REQUEST = 300_000;

    /** Given before any answer of its own. */
    final Queue<Answer> script = new ConcurrentLinkedQueue<>();

    /** The inputs of each request that it embedded. */
    final List<List<String>> batches = new CopyOnWriteArrayList<>();

    final List<String> paths = new CopyOnWriteArrayList<>();
    private final EmbeddingProvider flavour;

    FakeOpenAi(EmbeddingProvider flavour) {
        this.flavour = flavour;
    }

    static long lengthIn(Embedding vector) {
        return Math.round(vector.toArray()[1] / vector.toArray()[0]);
    }

    @Override
    public Answer apply(ReceivedRequest asked) {
        paths.add(asked.path());
        assertThat(asked.method()).isEqualTo("POST");
        assertThat(asked.header("Content-Type")).startsWith("application/json");
        JsonNode body = RestJson.parse(asked.bytes());
        assertThat(body.fieldNames())
                .toIterable()
                .isSubsetOf("model", "input", "dimensions", "encoding_format", "user");
        return Optional.ofNullable(script.poll())
                .or(() -> turnAway(asked, body))
                .orElseGet(() -> embed(body));
    }

    private Optional<Answer> turnAway(ReceivedRequest asked, JsonNode body) {
        String model = body.path("model").asText();
        String bearer = asked.header("Authorization");
        boolean routed = asked.path().equals("/v1/embeddings");
        boolean signedIn = flavour == EmbeddingProvider.OLLAMA || bearer.equals("Bearer " + KEY);
        if (flavour == EmbeddingProvider.AZURE_OPENAI) {
            Matcher deployment =
                    Pattern.compile("/openai/deployments/([^/]+)/embeddings").matcher(asked.path());
            routed = asked.path().equals("/openai/v1/embeddings");
            if (deployment.matches()) {
                routed = "2024-10-21".equals(asked.query().get("api-version"));
                model = deployment.group(1);
            }
            signedIn = asked.header("api-key").equals(KEY) || bearer.equals("Bearer " + TOKEN);
        }
        if (!signedIn) {
            return Optional.of(error(401, "Incorrect API key provided: sk-wr***ng."));
        }
        return routed && model.equals(MODEL)
                ? Optional.empty()
                : Optional.of(error(404, routed ? "There is no model " + model + "." : "Resource not found"));
    }

    private Answer embed(JsonNode body) {
        List<String> inputs =
                body.path("input").valueStream().map(JsonNode::textValue).toList();
        assertThat(inputs)
                .hasSizeBetween(1, MAX_INPUTS)
                .allMatch(text -> !text.isEmpty() && UTF_8.newEncoder().canEncode(text));
        IntSummaryStatistics tokens = inputs.stream()
                .mapToInt(text -> (text.getBytes(UTF_8).length + 2) / 3)
                .summaryStatistics();
        assertThat(tokens.getSum()).isLessThanOrEqualTo(MAX_TOKENS_OF_A_REQUEST);
        if (tokens.getMax() > MAX_TOKENS_OF_AN_INPUT) {
            return error(
                    400,
                    "This model's maximum context length is 8192 tokens, however you requested " + tokens.getMax()
                            + " tokens.");
        }
        batches.add(inputs);
        ObjectNode reply = RestJson.object().put("object", "list").put("model", MODEL);
        ArrayNode data = reply.putArray("data");
        // Backwards, as only the index promises which text a vector is for.
        for (int i = inputs.size() - 1; i >= 0; i--) {
            ArrayNode vector =
                    data.addObject().put("object", "embedding").put("index", i).putArray("embedding");
            vector.add(1.0).add(inputs.get(i).length());
            IntStream.range(2, body.path("dimensions").asInt(1536)).forEach(unused -> vector.add(0));
        }
        reply.putObject("usage").put("prompt_tokens", tokens.getSum()).put("total_tokens", tokens.getSum());
        return Answer.of(200, reply);
    }

    static Answer error(int status, String message) {
        ObjectNode body = RestJson.object();
        body.putObject("error").put("message", message).put("type", "invalid_request_error");
        return Answer.of(status, body);
    }
}
