package io.spsync.embedding;

import static io.spsync.embedding.FakeOpenAi.KEY;
import static io.spsync.embedding.FakeOpenAi.MODEL;
import static io.spsync.testkit.store.Samples.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.embedding.Embedder.Embedded;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.sync.FakeTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestEmbedderTest {
    private final FakeTime time = new FakeTime();
    private final Instant start = time.now();
    private FakeOpenAi fake = new FakeOpenAi(EmbeddingProvider.OPENAI);

    @AutoClose
    private final LoopbackServer server = new LoopbackServer(asked -> fake.apply(asked));

    @ParameterizedTest
    @CsvSource({
        "OPENAI, '', /v1/embeddings",
        "OPENAI, /v1/, /v1/embeddings",
        "OPENAI, /v1/embeddings, /v1/embeddings",
        "OLLAMA, /api/embed, /v1/embeddings",
        "OLLAMA, /api/embeddings, /v1/embeddings",
        "AZURE_OPENAI, /, /openai/deployments/text-embedding-3-small/embeddings",
        "AZURE_OPENAI, /api/projects/search, /openai/deployments/text-embedding-3-small/embeddings",
        "AZURE_OPENAI, /openai/deployments/text-embedding-3-small/embeddings?api-version=2023-05-15, /openai/deployments/text-embedding-3-small/embeddings",
        "AZURE_OPENAI, /openai/v1/, /openai/v1/embeddings"
    })
    void anEndpointWorksAsItIsPasted(EmbeddingProvider provider, String pasted, String path) {
        fake = new FakeOpenAi(provider);
        String endpoint = server.url().replace("http://", pasted.isEmpty() ? "" : "http://") + pasted;
        Secret key = provider == EmbeddingProvider.OLLAMA ? null : new Secret(KEY);

        assertThat(open(new EmbeddingSettings(provider, MODEL, endpoint, key, null, null, null))
                        .dimensions())
                .isEqualTo(1536);
        assertThat(fake.paths).containsExactly(path);
    }

    @Test
    void azureWithoutAKeyUsesTheSignIn() {
        fake = new FakeOpenAi(EmbeddingProvider.AZURE_OPENAI);
        EmbeddingSettings settings =
                new EmbeddingSettings(EmbeddingProvider.AZURE_OPENAI, MODEL, server.url(), null, 256, null, null);
        Function<String, Embedder> signedIn =
                token -> settings.open(service -> Credential.fixed(new Secret(token), service.name()), time);

        assertThat(signedIn.apply(FakeOpenAi.TOKEN).dimensions()).isEqualTo(256);
        assertThat(failure(ErrorCode.EMBEDDING, signedIn.apply("other")::dimensions))
                .hasMessageContaining("Cognitive Services OpenAI User");
    }

    @Test
    void anEndpointThatNamesAnotherDeploymentIsRefused() {
        String endpoint = server.url() + "/openai/deployments/mine/embeddings";
        EmbeddingSettings settings = new EmbeddingSettings(
                EmbeddingProvider.AZURE_OPENAI, MODEL, endpoint, new Secret(KEY), null, null, null);

        assertThat(failure(ErrorCode.CONFIG, () -> open(settings))).hasMessageContaining("'mine'");
    }

    @Test
    void textsGoInBatchesAndEachGetsItsOwnVectorOfLengthOne() {
        List<String> texts = IntStream.rangeClosed(1, 300).mapToObj("x"::repeat).toList();

        List<Embedded> answers = all(openAi(MODEL, KEY, null, null), texts);

        assertThat(answers)
                .noneMatch(Embedded::cut)
                .extracting(answer -> FakeOpenAi.lengthIn(answer.vector()))
                .isEqualTo(LongStream.rangeClosed(1, 300).boxed().toList());
        assertThat(answers.get(0).vector().toArray()[0]).isEqualTo((float) Math.sqrt(0.5));
        assertThat(fake.batches).extracting(List::size).containsExactly(128, 128, 44);
    }

    @Test
    void aTextPastTheModelsLimitIsCutBetweenCharactersAndItsNeighboursAreNot() {
        List<Embedded> answers = all(openAi(MODEL, KEY, null, null), List.of("a", "b" + "😀".repeat(500_000), "c"));

        assertThat(answers).extracting(Embedded::cut).containsExactly(false, true, false);
        assertThat(fake.batches.get(1).get(0).getBytes(UTF_8).length / 3).isBetween(6000, 8192);
        assertThat(all(openAi(MODEL, KEY, 500, null), List.of("x".repeat(501))))
                .singleElement()
                .matches(answer -> answer.cut() && FakeOpenAi.lengthIn(answer.vector()) == 500);
    }

    @Test
    void aServerWithSmallerLimitsGetsSmallerBatches() {
        fake.script.add(Answer.of(413, ""));
        fake.script.add(FakeOpenAi.error(500, "input is too large to process. increase the physical batch size"));

        assertThat(openAi(MODEL, KEY, null, null).embed(Collections.nCopies(8, "a")))
                .hasSize(2);
        assertThat(time.now()).isEqualTo(start);
    }

    @Test
    void aThrottleIsWaitedOutAndAQuotaIsKeptTo() {
        fake.script.add(FakeOpenAi.error(429, "Rate limit of tokens reached.").header("Retry-After", "7"));
        openAi(MODEL, KEY, null, null).dimensions();
        assertThat(Duration.between(start, time.now())).isEqualTo(Duration.ofSeconds(7));

        // Each text is 100 tokens, and the last request is not waited for.
        all(openAi(MODEL, KEY, null, 1000), Collections.nCopies(21, "x".repeat(300)));
        assertThat(Duration.between(start, time.now())).isEqualTo(Duration.ofSeconds(127));
    }

    @Test
    void aRefusalNamesItsRemedyAndShowsNoneOfTheKey() {
        assertThat(failure(ErrorCode.EMBEDDING, openAi(MODEL, "sk-wrong", null, null)::dimensions))
                .hasMessageContainingAll("401", "embedding.api_key")
                .hasMessageNotContaining("sk-");
        assertThat(failure(ErrorCode.EMBEDDING, openAi("gpt", KEY, null, null)::dimensions))
                .hasMessageContainingAll("There is no model gpt", "embedding.model");
        fake.script.add(FakeOpenAi.error(400, "This model does not support specifying dimensions."));
        assertThat(failure(ErrorCode.EMBEDDING, openAi(MODEL, KEY, null, null)::dimensions))
                .hasMessageContaining("embedding.dimensions");
        assertThat(fake.paths).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'data':[]}",
                "{'data':[{'embedding':[0,0,0,0]}]}",
                "{'data':[{'embedding':[1,null,0,0]}]}",
                "{'data':[{'embedding':'AAAA'}]}",
                "{'data':[{'index':1,'embedding':[1,0,0,0]}]}",
                "{'data':[{'embedding':[1,0]}]}"
            })
    void aReplyWithoutTheRightVectorIsNeverStored(String reply) {
        fake.script.add(Answer.of(200, reply.replace('\'', '"')));

        failure(ErrorCode.EMBEDDING, openAi(MODEL, KEY, null, null)::dimensions);
    }

    private Embedder openAi(String model, String key, Integer maxCharacters, Integer quota) {
        return open(new EmbeddingSettings(
                EmbeddingProvider.OPENAI, model, server.url(), new Secret(key), 4, maxCharacters, quota));
    }

    private Embedder open(EmbeddingSettings settings) {
        return settings.open(EntraTokens.NONE, time);
    }

    private static List<Embedded> all(Embedder embedder, List<String> texts) {
        List<Embedded> answers = new ArrayList<>();
        while (answers.size() < texts.size()) {
            answers.addAll(embedder.embed(texts.subList(answers.size(), texts.size())));
        }
        return answers;
    }
}
