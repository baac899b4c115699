package io.spsync.http;

import static io.spsync.testkit.store.Samples.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.sync.FakeTime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestClientTest {
    private final FakeTime time = new FakeTime();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<ReceivedRequest> asked = new CopyOnWriteArrayList<>();

    @AutoClose
    private final LoopbackServer server = new LoopbackServer(request -> {
        asked.add(request);
        return answers.size() > 1 ? answers.remove() : answers.element();
    });

    private final RestService service = RestService.at("Store", server.url())
            .with(RestService.Login.bearer(Credential.fixed(new Secret("s3cret"), "me")));

    @AutoClose
    private final RestClient client = new RestClient(service, time);

    private void answer(Answer... inTurn) {
        answers.addAll(List.of(inTurn));
    }

    @Test
    void namesStayNamesInThePathAndTheQuery() {
        answer(Answer.of(404, "{}"));

        RestReply reply = client.send(RestCall.of("GET", "/t/%s", "a b?é#%").query("q", "x&y=+"));

        assertThat(reply.status()).isEqualTo(404);
        assertThat(asked.get(0).path()).isEqualTo("/t/a b?é#%");
        assertThat(asked.get(0).query()).isEqualTo(Map.of("q", "x&y=+"));
        assertThat(asked.get(0).header("authorization")).isEqualTo("Bearer s3cret");
    }

    @Test
    void aThrottleIsWaitedOutAsAskedInSecondsOrByDate() {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                time.now().plusSeconds(60).atZone(ZoneOffset.UTC));
        answer(
                Answer.of(429, "").header("Retry-After", "17"),
                Answer.of(503, "").header("Retry-After", date),
                Answer.of(200, "{}"));

        assertThat(client.send(RestCall.of("POST", "/")).ok()).isTrue();

        assertThat(time.sleeps()).containsExactly(Duration.ofSeconds(17), Duration.ofSeconds(43));
    }

    @Test
    void aVeryLongWaitIsRefusedAtOnce() {
        answer(Answer.of(429, "").header("Retry-After", "86400"));

        assertThat(failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> client.send(RestCall.of("GET", "/"))))
                .hasMessageContaining("86400 s");
        assertThat(time.sleeps()).isEmpty();
    }

    @Test
    void triesRunOutAndTheMessageHoldsNoToken() {
        answer(Answer.of(500, "bad header\nBearer s3cret" + " x".repeat(9000)));

        SyncException failure = failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> client.send(RestCall.of("GET", "/")));

        assertThat(asked).hasSize(7);
        assertThat(failure.problem()).contains("bad header Bearer ***").hasSizeLessThan(600);
    }

    @Test
    void onlyARepeatableCallIsSentAgainWhenItMayHaveTakenEffect() {
        answer(Answer.of(200, ""), Answer.LOST, Answer.of(502, ""), Answer.LOST, Answer.of(200, "{}"));
        RestCall post = RestCall.of("POST", "/").json(RestJson.object());
        client.send(post);

        failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> client.send(post));
        failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> client.send(post));
        assertThat(asked).hasSize(3);
        assertThat(client.send(post.repeatable(true)).ok()).isTrue();
    }

    @Test
    void aRefusedTokenIsRenewedOnce() {
        AtomicInteger issued = new AtomicInteger();
        Credential renewing = new Credential() {
            @Override
            public Secret token() {
                return new Secret("t" + issued);
            }

            @Override
            public Secret renew(Secret rejected) {
                issued.incrementAndGet();
                return token();
            }

            @Override
            public String identity() {
                return "me";
            }
        };
        answer(Answer.of(401, ""));

        try (RestClient other = new RestClient(service.with(RestService.Login.bearer(renewing)), time)) {
            assertThat(other.send(RestCall.of("GET", "/")).status()).isEqualTo(401);
        }

        assertThat(asked).extracting(one -> one.header("Authorization")).containsExactly("Bearer t0", "Bearer t1");
    }

    @Test
    void neitherARedirectNorALinkLeadsToAnotherOrigin() {
        try (LoopbackServer elsewhere = new LoopbackServer(request -> {
            throw new AssertionError("reached");
        })) {
            answer(Answer.of(307, "").header("Location", elsewhere.url()));

            assertThat(client.send(RestCall.of("GET", "/")).status()).isEqualTo(307);
            failure(ErrorCode.DESTINATION_REFUSED, () -> client.targetOf(elsewhere.url() + "/next"));
            failure(ErrorCode.DESTINATION_REFUSED, () -> client.send(RestCall.of("GET", elsewhere.url())));
            assertThat(client.targetOf(server.url() + "/next?a=%20")).isEqualTo("/next?a=%20");
        }
    }

    @Test
    void aReplyThatIsTooLargeOrNotJsonIsRefused() {
        answer(Answer.of(200, "<html>"));

        failure(ErrorCode.DESTINATION_REFUSED, () -> client.json(client.send(RestCall.of("GET", "/"))));
        try (RestClient small = new RestClient(service.withLimits(Duration.ofSeconds(30), 5), time)) {
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> small.send(RestCall.of("GET", "/"))))
                    .hasMessageContaining("more than 5 bytes");
        }
    }

    @Test
    void aServiceThatNeverAnswersIsGivenUpOn() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                RestClient waiting = new RestClient(
                        RestService.at("Store", "http://127.0.0.1:" + silent.getLocalPort())
                                .withLimits(Duration.ofMillis(100), 5),
                        time)) {
            failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> waiting.send(RestCall.of("POST", "/")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://u:s3cret@store.invalid", "http://127.0.0.1.invalid", "store.invalid", ""})
    void anAddressMustBeHttpsUnlessItIsThisMachine(String address) {
        assertThat(failure(ErrorCode.CONFIG, () -> RestService.at("Store", address)))
                .hasMessageNotContaining("s3cret");
    }
}
