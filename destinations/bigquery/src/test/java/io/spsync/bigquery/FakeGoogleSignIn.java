package io.spsync.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;

/** Google's token endpoint, for one service account. */
final class FakeGoogleSignIn {
    static final String TOKEN = "ya29.fake";

    private static final KeyPair KEYS = newKeys();

    private FakeGoogleSignIn() {}

    static String key(String origin) {
        return Strict.object()
                .put("type", "service_account")
                .put("project_id", FakeBigQuery.PROJECT)
                .put("private_key_id", "1")
                .put(
                        "private_key",
                        "-----BEGIN PRIVATE KEY-----\n"
                                + Base64.getEncoder()
                                        .encodeToString(KEYS.getPrivate().getEncoded())
                                + "\n-----END PRIVATE KEY-----\n")
                .put("client_email", "spsync@example.invalid")
                .put("client_id", "1")
                .put("token_uri", origin + "/token")
                .toString();
    }

    static Answer answer(ReceivedRequest asked) {
        String form = asked.text();
        assertThat(URLDecoder.decode(form, UTF_8)).contains("grant_type=urn:ietf:params:oauth:grant-type:jwt-bearer");
        String[] jwt = form.replaceFirst(".*assertion=([^&]+).*", "$1").split("\\.");
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(KEYS.getPublic());
            signature.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
            assertThat(signature.verify(Base64.getUrlDecoder().decode(jwt[2]))).isTrue();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
        JsonNode claims = Strict.parse(new String(Base64.getUrlDecoder().decode(jwt[1]), UTF_8));
        assertThat(Strict.text(claims, "scope")).isEqualTo("https://www.googleapis.com/auth/bigquery");
        return Answer.of(
                200,
                Strict.object()
                        .put("access_token", TOKEN)
                        .put("expires_in", 3599)
                        .put("token_type", "Bearer"));
    }

    private static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            // Every connection signs with it, and a key of Google's 2048 bits takes six times as long.
            generator.initialize(1024);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
