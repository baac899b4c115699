package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Authenticator;
import io.spsync.app.runtime.Host;
import io.spsync.core.Cloud;
import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.signin.Auth;
import io.spsync.signin.Prompter;
import io.spsync.signin.Resource;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wait for a person, with Microsoft's side played by the test. */
class PersonalSignInTest {
    private static final URI MICROSOFT = URI.create("https://login.example/device");

    private final BlockingQueue<Supplier<String>> answers = new LinkedBlockingQueue<>();

    @Test
    void thePageShowsTheCodeAndThenTheRefusalOrTheNextStep(@TempDir Path home) {
        Map<String, String> environment = Map.of("SPSYNC_HOME", home.toString(), "SPSYNC_KEYCHAIN", "off");
        try (DesktopApp app =
                new DesktopApp(new Host(environment, Timekeeper.SYSTEM, new Microsoft(), null), 0, failure -> {})) {
            Visitor visitor = new Visitor(app.link(), () -> "");
            visitor.open("./").press("New replication").press("With a code");
            visitor.fill("tenant_id", "contoso.com")
                    .fill("client_id", "11111111-2222-3333-4444-555555555555")
                    .submit();
            assertThat(visitor.await("H7XK2").html()).contains("href=\"" + MICROSOFT + "\"");
            try (Chromium browser = new Chromium()) {
                assertThat(Audit.of(browser.open(visitor.address()), "signing-in"))
                        .isEmpty();
            }

            answers.add(() -> {
                throw new SyncException(ErrorCode.SIGN_IN, "An admin must consent.", "Ask one.");
            });
            visitor.await("An admin must consent.").submit();
            answers.add(() -> "ada@contoso.com");
            assertThat(visitor.await("Which sites").text()).doesNotContain("An admin must consent.");
        }
    }

    private final class Microsoft implements Authenticator {
        @Override
        public String login(Cloud cloud, Auth.User user, Prompter prompter) {
            prompter.enterCode(MICROSOFT, "H7XK2");
            try {
                return answers.take().get();
            } catch (InterruptedException e) {
                throw SyncException.cancelled();
            }
        }

        @Override
        public Credential credential(Config config, Resource resource, Prompter prompter) {
            throw new UnsupportedOperationException();
        }
    }
}
