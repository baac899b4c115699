package io.spsync.app.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.app.process.Jdbc;
import io.spsync.app.runtime.Authenticator;
import io.spsync.app.runtime.Host;
import io.spsync.core.Cloud;
import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.engine.Listener;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.signin.Auth;
import io.spsync.signin.Prompter;
import io.spsync.signin.Resource;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PollerTest {
    private final Rig rig = new Rig(new MemoryStore());
    private int generation;
    private int signIns;
    private boolean refused;

    /** Renews its token until the session ends, and then never again. */
    private final class Session implements Credential {
        private Secret token = current();
        private boolean over;

        @Override
        public Secret token() {
            return token;
        }

        @Override
        public Secret renew(Secret rejected) {
            over |= refused;
            if (over) {
                throw ended();
            }
            token = current();
            return token;
        }

        @Override
        public String identity() {
            return "app";
        }
    }

    private static SyncException ended() {
        return new SyncException(ErrorCode.SIGN_IN, "The session has ended.", "Sign in.");
    }

    private Secret current() {
        return new Secret("token-" + generation);
    }

    private final class Microsoft implements Authenticator {
        @Override
        public Credential credential(Config config, Resource resource, Prompter prompter) {
            signIns++;
            if (refused) {
                throw ended();
            }
            return new Session();
        }

        @Override
        public String login(Cloud cloud, Auth.User user, Prompter prompter) {
            throw new UnsupportedOperationException();
        }
    }

    private List<ErrorCode> poll(Poller poller) {
        rig.time().clock().advance(Duration.ofSeconds(10));
        return poller.poll(PollLimits.NONE, (report, copy) -> {})
                .failures()
                .map(SyncException::code)
                .toList();
    }

    @Test
    void anExpiredTokenFailsNoPollAndAnEndedSessionIsTriedOnceAMinute(@TempDir Path folder) throws SQLException {
        SpList list = rig.site().addList("Projects").generate(1, id -> Values.title("One"));
        rig.server().acceptTokens(token -> token.equals(current().reveal()));
        Config config = ConfigReader.parse(
                "auth: {method: token, token: t}\nsites: [{url: '" + rig.site().url()
                        + "', lists: Projects}]\ngraph_url: " + rig.server().graphUrl(),
                folder.resolve("r.yaml"),
                Map.of());
        try (rig;
                Poller poller = new Poller(
                        new Host(Map.of(), rig.time(), new Microsoft(), null),
                        config,
                        RunOptions.DEFAULT,
                        Listener.NONE)) {
            for (; generation < 3; generation++) {
                assertThat(poll(poller)).isEmpty();
            }
            assertThat(signIns).isOne();

            refused = true;
            list.add(Values.title("Two"));
            for (int i = 0; i < 15; i++) {
                assertThat(poll(poller)).containsExactly(ErrorCode.SIGN_IN);
            }
            assertThat(signIns).isEqualTo(3);

            refused = false;
            assertThat(poll(poller)).isEmpty();
            assertThat(Jdbc.run(
                            "jdbc:sqlite:" + folder.resolve("r.db"),
                            "SELECT sp_item_id FROM sales_projects WHERE sp_deleted_at IS NULL ORDER BY 1"))
                    .containsExactly("1", "2");
        }
    }
}
