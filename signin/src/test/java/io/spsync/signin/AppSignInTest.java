package io.spsync.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.spsync.core.Cloud;
import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AppSignInTest {
    private final FakeEntra entra = new FakeEntra(Cloud.GLOBAL);
    private final FakeTime time = new FakeTime();

    @TempDir
    Path home;

    @AfterEach
    void stop() {
        entra.close();
    }

    private Credential credential(Cloud cloud, String clientId, Transport transport, Resource resource) {
        Auth auth = new Auth.ClientSecret(FakeEntra.TENANT, clientId, new Secret(FakeEntra.SECRET));
        return new SignIn(cloud, new Sessions(home), transport, time).credential(auth, resource, null);
    }

    private Credential credential() {
        return credential(Cloud.GLOBAL, entra.clientId, entra.transport(), Resource.graph(Cloud.GLOBAL));
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void aSecretGoesOnlyToItsOwnCloudAndNothingIsStored(Cloud cloud) {
        try (FakeEntra national = new FakeEntra(cloud)) {
            credential(cloud, national.clientId, national.transport(), Resource.graph(cloud))
                    .token();
            assertThat(national.scopes).containsExactly(cloud.graph() + "/.default");
            assertThat(home).isEmptyDirectory();
        }
    }

    @Test
    void anyResourceCanBeAskedFor() {
        credential(Cloud.GLOBAL, entra.clientId, entra.transport(), Resource.of("https://database.windows.net/"))
                .token();
        assertThat(entra.scopes).containsExactly("https://database.windows.net//.default");
    }

    @Test
    void oneTokenServesUntilFiveMinutesBeforeItExpires() {
        Credential credential = credential();
        Secret first = credential.token();
        time.sleep(Duration.ofMinutes(54));
        assertThat(credential.token()).isEqualTo(first);
        time.sleep(Duration.ofMinutes(3));
        assertThat(credential.token()).isNotEqualTo(first);
        assertThat(entra.grants).hasSize(2);
    }

    @Test
    void manyWorkersRejectingOneTokenCauseOneRenewal() {
        Credential credential = credential();
        String identity = credential.identity();
        Secret rejected = credential.token();
        assertThat(IntStream.range(0, 12)
                        .parallel()
                        .mapToObj(worker -> credential.renew(rejected))
                        .distinct())
                .hasSize(1)
                .doesNotContain(rejected);
        assertThat(entra.grants).hasSize(2);
        assertThat(credential.identity()).isEqualTo(identity).isEqualTo("app/" + entra.clientId);
    }

    @Test
    void aTokenThatIsStillValidOutlastsAFailedEarlyRenewal() {
        Credential credential = credential();
        Secret first = credential.token();
        time.sleep(Duration.ofMinutes(57));
        entra.refusals.add(FakeEntra.Refusal.of("temporarily_unavailable", "AADSTS90033: transient"));
        assertThat(credential.token()).isEqualTo(first);
        time.sleep(Duration.ofMinutes(1));
        assertThat(credential.token()).isNotEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource({
        "invalid_client, 7000215, not its Secret ID",
        "invalid_client, 7000222, secret has expired",
        "unauthorized_client, 700016, no app with this client id",
        "invalid_request, 90002, tenant was not found",
        "invalid_grant, 53003, Conditional Access",
        "invalid_request, 1234567, error?code=1234567"
    })
    void aRefusalIsExplainedAndNotRepeatedAtOnce(String error, String code, String words) {
        entra.refusals.add(FakeEntra.Refusal.of(error, "AADSTS" + code + ": sent " + FakeEntra.SECRET));
        Credential credential = credential();
        SyncException failure = catchThrowableOfType(SyncException.class, credential::token);
        assertThat(failure.code()).isEqualTo(ErrorCode.SIGN_IN);
        assertThat(failure.getMessage()).contains(words, "AADSTS" + code).doesNotContain(FakeEntra.SECRET);
        assertThatThrownBy(credential::token).isSameAs(failure);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>leaked-text</html>", "{\"leaked-text\":1}"})
    void aReplyThatIsNoTokenIsNotQuoted(String body) {
        entra.refusals.add(new FakeEntra.Refusal(200, body));
        assertThatThrownBy(credential()::token)
                .isInstanceOf(SyncException.class)
                .hasMessageNotContaining("leaked-text");
    }

    @Test
    void aServiceThatNeverAnswersIsGivenUp() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            URI address = URI.create("http://127.0.0.1:" + silent.getLocalPort() + "/");
            Transport transport = request -> new UrlTransport(Duration.ofMillis(50))
                    .send(new Transport.Request(request.method(), address, request.headers(), request.body()));
            assertThatThrownBy(credential(Cloud.GLOBAL, entra.clientId, transport, Resource.graph(Cloud.GLOBAL))::token)
                    .hasMessageContaining("127.0.0.1 did not answer (the connection timed out)");
        }
    }

    @Test
    void aGivenTokenIsKnownByItsClaimsOrElseAsAConstant() {
        String other = UUID.randomUUID().toString();
        String claims = "{'tid':'" + FakeEntra.TENANT + "','appid':'" + entra.clientId + "'";
        assertThat(identityOf(Jwt.unsigned(claims + ",'oid': '" + other + "'}")))
                .isEqualTo(FakeEntra.TENANT + "/" + other);
        assertThat(identityOf(Jwt.unsigned(claims + "}"))).isEqualTo(FakeEntra.TENANT + "/" + entra.clientId);
        assertThat(List.of(identityOf("opaque"), identityOf("a.!.c"), identityOf("a.e30.c")))
                .containsOnly("token");
    }

    private String identityOf(String token) {
        return new SignIn(Cloud.GLOBAL, new Sessions(home), entra.transport(), time)
                .credential(new Auth.Token(new Secret(token)), Resource.graph(Cloud.GLOBAL), null)
                .identity();
    }
}
