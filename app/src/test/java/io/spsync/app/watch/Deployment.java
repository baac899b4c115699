package io.spsync.app.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.cli.Cli;
import io.spsync.app.output.Terminal;
import io.spsync.app.process.Jdbc;
import io.spsync.app.schedule.Schedule;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A served tenant, a webhook and a config, with the real commands running on them in stepped time. */
final class Deployment implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String SIGNATURE = "s3cr3t";

    final SteppedTime time = new SteppedTime();
    final Site site = new Tenant("contoso.sharepoint.com", time.clock()).addSite("/sites/sales");
    final SpList clients = site.addList("Clients").generate(3, id -> Values.title("Client " + id));
    final SpList projects = site.addList("Projects")
            .addColumn("Client", ColumnSpec.lookup(clients))
            .addColumn("Budget", ColumnSpec.number())
            .generate(3, id -> Values.title("P" + id).lookup("Client", id).number("Budget", id));
    final SandboxServer graph = SandboxServer.start(site.tenant());
    final List<JsonNode> messages = new CopyOnWriteArrayList<>();
    final List<String> lists = new ArrayList<>(List.of("Clients", "Projects"));
    final AtomicInteger posts = new AtomicInteger();
    volatile int webhookStatus = 202;

    private final LoopbackServer webhook = new LoopbackServer(this::receive);
    private final StringWriter log = new StringWriter();
    private final Map<String, String> environment = new HashMap<>();
    private final Path folder;
    private Thread watcher;
    private volatile int status = -1;

    Deployment(Path folder) throws IOException {
        this.folder = folder;
        environment.put("HOOK", webhook.url() + "/invoke?sp=%2Ftriggers%2Frun&sig=" + SIGNATURE);
        moveHome("home");
        configure("notify: ${HOOK}");
    }

    void configure(String... lines) throws IOException {
        Files.writeString(folder.resolve("r.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [{url: '%s', lists: %s}]
                destination: {kind: sqlite, connection: data/copy.db}
                %s
                """.formatted(
                        SandboxServer.TOKEN, graph.graphUrl(), site.url(), lists, String.join("\n", lines)));
    }

    /** As a new container does. */
    void moveHome(String name) {
        environment.put("SPSYNC_HOME", folder.resolve(name).toString());
    }

    int spsync(String command, String... options) {
        PrintWriter both = new PrintWriter(log);
        return new Cli(new Terminal(Reader.nullReader(), both, both, false, false), environment, time)
                .execute(Stream.concat(
                                Stream.of(command, folder.resolve("r.yaml").toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** Returns after the first poll. */
    void watch(String... options) throws InterruptedException {
        watcher = new Thread(
                () -> {
                    try {
                        status = spsync("watch", options);
                    } finally {
                        if (!Thread.currentThread().isInterrupted()) {
                            time.end();
                        }
                    }
                },
                SteppedTime.WATCHER);
        watcher.start();
        time.pass(Duration.ZERO);
        assertThat(log()).contains("Watching");
    }

    void pass(String length) throws InterruptedException {
        time.pass(Schedule.length(length));
        assertThat(watcher.isAlive()).as(this::log).isTrue();
    }

    int stop() throws InterruptedException {
        watcher.interrupt();
        watcher.join();
        return status;
    }

    void takeDatabaseAway() throws IOException {
        Files.move(folder.resolve("data"), folder.resolve("away"));
        Files.createFile(folder.resolve("data"));
    }

    void bringDatabaseBack() throws IOException {
        Files.delete(folder.resolve("data"));
        Files.move(folder.resolve("away"), folder.resolve("data"));
    }

    List<String> query(String sql) throws SQLException {
        return Jdbc.run("jdbc:sqlite:" + folder.resolve("data/copy.db"), sql);
    }

    String log() {
        return log.toString();
    }

    void forgetLog() {
        log.getBuffer().setLength(0);
        log.getBuffer().trimToSize();
    }

    /** The messages since the last call, each as its events. */
    List<String> told() {
        List<JsonNode> taken = List.copyOf(messages);
        messages.subList(0, taken.size()).clear();
        return taken.stream()
                .map(message -> message.path("events")
                        .valueStream()
                        .map(event -> event.path("event").asText() + " "
                                + event.path("table").asText("-"))
                        .sorted()
                        .collect(Collectors.joining(", ")))
                .toList();
    }

    @Override
    public void close() {
        try {
            if (watcher != null) {
                stop();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            graph.close();
            webhook.close();
        }
        assertThat(log()).doesNotContain(SIGNATURE, SandboxServer.TOKEN, "\tat ", "fault of its own");
    }

    private Answer receive(ReceivedRequest asked) {
        posts.incrementAndGet();
        assertThat(asked.method()).isEqualTo("POST");
        assertThat(asked.header("Content-Type")).isEqualTo("application/json");
        assertThat(asked.query()).isEqualTo(Map.of("sp", "/triggers/run", "sig", SIGNATURE));
        if (webhookStatus != 202) {
            return Answer.of(webhookStatus, "\"No such flow: " + asked.query() + "\"")
                    .header("Location", "/elsewhere");
        }
        try {
            messages.add(JSON.readTree(asked.bytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Answer.of(202, "");
    }
}
