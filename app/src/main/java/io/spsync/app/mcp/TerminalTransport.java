package io.spsync.app.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.spsync.app.output.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The protocol's stdio transport on the command's streams. The SDK's own does not tell when the input has ended, and the
 * process must then answer what it was asked, and exit.
 */
final class TerminalTransport implements McpServerTransportProvider, McpServerTransport {
    private static final String NOT_A_MESSAGE =
            "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"The line is no JSON-RPC message.\"}}";

    private final Terminal terminal;
    private final McpJsonMapper mapper;

    /** Its parties are the input and each message that is being handled. */
    private final Phaser unfinished = new Phaser(1);

    private @Nullable McpServerSession session;

    TerminalTransport(Terminal terminal, McpJsonMapper mapper) {
        this.terminal = terminal;
        this.mapper = mapper;
    }

    /** @param lastAnswers how long to wait for them once the input has ended */
    void serve(Duration lastAnswers) {
        // A read cannot be interrupted, so another thread waits in it and a signal still ends the command.
        Thread reader = new Thread(this::read, "spsync-mcp");
        reader.setDaemon(true);
        reader.start();
        try {
            reader.join();
            unfinished.awaitAdvanceInterruptibly(unfinished.arrive(), lastAnswers.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException unanswered) {
            terminal.tell("warning: The input has ended, and some requests were not answered.");
        }
    }

    private void read() {
        // Windows PowerShell may put a byte-order mark before what it pipes.
        try {
            new BufferedReader(terminal.in())
                    .lines()
                    .map(line -> line.replaceFirst("^\uFEFF", ""))
                    .filter(line -> !line.isBlank())
                    .forEach(this::handle);
        } catch (UncheckedIOException broken) {
            // The client has gone, as when the input ends.
        }
    }

    private void handle(String line) {
        JSONRPCMessage message;
        try {
            message = McpSchema.deserializeJsonRpcMessage(mapper, line);
        } catch (IOException | RuntimeException malformed) {
            write(NOT_A_MESSAGE);
            return;
        }
        unfinished.register();
        requireNonNull(session)
                .handle(message)
                .onErrorComplete()
                .doFinally(signal -> unfinished.arriveAndDeregister())
                .subscribe();
    }

    private synchronized void write(String line) {
        terminal.out().print(line + "\n");
        terminal.out().flush();
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
        session = factory.create(this);
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.fromCallable(() -> mapper.writeValueAsString(message))
                .doOnNext(this::write)
                .then();
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
        return requireNonNull(session).sendNotification(method, params);
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return mapper.convertValue(data, type);
    }

    @Override
    public List<String> protocolVersions() {
        return McpServerTransportProvider.super.protocolVersions();
    }

    /** The streams are the command's, and stay open. */
    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    @Override
    public void close() {}
}
