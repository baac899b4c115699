package io.spsync.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Cloud;
import io.spsync.core.Credential;
import io.spsync.core.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    private static final String CLIENT_ID = "5b1f6c0e-8a47-4d2b-b3e9-71c4a9d20f56";
    private static final String ACCOUNT = "0c9d7e21-6f35-48ba-a1d4-3e5f82b7c690";
    private static final String SESSION = "sessions/46da9cc0-5ecb-3a8e-bd2a-01078ec6e20d.session";

    /** A copy stores the identity, and reads every list again when that changes. */
    @Test
    void aSignInOfFormatOneRenewsWithoutThePersonAndKeepsItsIdentity(@TempDir Path home) throws IOException {
        Files.createDirectory(home.resolve("sessions"));
        Files.copy(
                Path.of(System.getProperty("spsync.root"), "fixtures/format-1/home", SESSION), home.resolve(SESSION));
        try (FakeEntra entra = new FakeEntra(Cloud.GLOBAL, CLIENT_ID)) {
            entra.account = ACCOUNT;
            entra.refreshToken = "refresh-1";
            Auth.User user = new Auth.User(Auth.Flow.DEVICE_CODE, FakeEntra.TENANT, CLIENT_ID);
            Credential credential = new SignIn(Cloud.GLOBAL, new Sessions(home), entra.transport(), new FakeTime())
                    .credential(user, Resource.graph(Cloud.GLOBAL), null);

            Secret first = credential.token();

            assertThat(credential.renew(first).reveal()).isNotEqualTo(first.reveal());
            assertThat(entra.grants).containsOnly("refresh_token");
            assertThat(credential.identity()).isEqualTo("user/" + ACCOUNT + "." + FakeEntra.TENANT + "/" + CLIENT_ID);
        }
    }
}
