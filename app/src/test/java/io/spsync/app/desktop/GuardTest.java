package io.spsync.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.desktop.web.WebServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardTest {
    @TempDir
    static Path home;

    private static RunningApp app;

    @BeforeAll
    static void start() {
        app = new RunningApp(home);
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @ParameterizedTest
    @CsvSource({
        "GET /TOKEN/, 127.0.0.1:PORT, , 200",
        "GET /TOKEN/app.css, localhost:PORT, , 200",
        "POST /TOKEN/new, 127.0.0.1:PORT, http://127.0.0.1:PORT, 303",
        "GET /, 127.0.0.1:PORT, , 403",
        "GET /app.css, 127.0.0.1:PORT, , 403",
        "GET /00000000000000000000000000000000/, 127.0.0.1:PORT, , 403",
        "POST /new, 127.0.0.1:PORT, http://127.0.0.1:PORT, 403",
        "GET /TOKEN/, other.example:PORT, , 403",
        "GET /TOKEN/, 127.0.0.1.example:PORT, , 403",
        "GET /TOKEN/, 127.0.0.1:PORT, https://other.example, 403",
        "POST /TOKEN/new, 127.0.0.1:PORT, , 403",
        "POST /TOKEN/new, 127.0.0.1:PORT, null, 403",
        "POST /TOKEN/new, 127.0.0.1:PORT, http://127.0.0.1:1, 403",
        "GET /TOKEN/new, 127.0.0.1:PORT, , 404",
        "GET /TOKEN/runs?id=../sample, 127.0.0.1:PORT, , 404",
        "GET /TOKEN/sites?draft=gone, 127.0.0.1:PORT, , 404"
    })
    void onlyTheLinksHolderOnThisOriginIsServed(String request, String host, String origin, int status)
            throws IOException {
        String head = request + " HTTP/1.1\r\nHost: " + host + (origin == null ? "" : "\r\nOrigin: " + origin);
        String token = app.link().getPath().replace("/", "");

        String reply = send(
                app.link(),
                head.replace("TOKEN", token).replace("PORT", "" + app.link().getPort()));

        assertThat(reply).startsWith("HTTP/1.1 " + status).contains("default-src 'none'; script-src 'self';");
        assertThat(reply).doesNotContain(token, "unsafe-");
    }

    @Test
    void eachLaunchHasItsOwnToken(@TempDir Path otherHome) {
        try (RunningApp other = new RunningApp(otherHome)) {
            assertThat(other.link().getPath())
                    .hasSize(34)
                    .isNotEqualTo(app.link().getPath());
        }
    }

    @Test
    void theLinkThatABrowserIsStartedWithServesOnce() throws IOException {
        try (WebServer server = new WebServer(0, new Routes(), failure -> {})) {
            URI once = server.oneTimeLink();
            String head = "GET " + once.getPath() + " HTTP/1.1\r\nHost: " + once.getAuthority();
            assertThat(once).isNotEqualTo(server.link());
            assertThat(send(once, head))
                    .startsWith("HTTP/1.1 303")
                    .contains("Location: " + server.link().getPath());
            assertThat(send(once, head)).startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void aSecondAppOnTheSameFolderOrPortIsRefused(@TempDir Path otherHome) {
        assertThat(Invocation.of(app.environment(), "", "app", "--no-browser")
                        .exits(1)
                        .err())
                .contains("already running");
        Map<String, String> elsewhere = Map.of("SPSYNC_HOME", otherHome.toString());
        String port = "" + app.link().getPort();
        assertThat(Invocation.of(elsewhere, "", "app", "--no-browser", "--port", port)
                        .exits(2)
                        .err())
                .contains("cannot listen on port " + port);
    }

    private static String send(URI server, String head) throws IOException {
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
