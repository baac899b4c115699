package io.spsync.testkit.store;

import static io.spsync.testkit.store.Samples.saveState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Another process that has a destination open and holds one of its locks. */
public final class LockHolder implements AutoCloseable {
    private final Process process;

    /** Returns once the lock is held. Paths in the options must be absolute. */
    public LockHolder(String kind, Map<String, String> options, String lock) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LockHolder.class.getName(),
                kind,
                lock));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        options.forEach((key, value) -> builder.environment().put("HOLDER_" + key, value));
        process = builder.start();
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("held");
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    public static void main(String[] arguments) throws IOException {
        DestinationFactory factory = Samples.factory(arguments[0]);
        Map<String, String> options = new HashMap<>();
        for (DestinationFactory.Option option : factory.options()) {
            options.computeIfAbsent(option.key(), key -> System.getenv("HOLDER_" + key));
        }
        try (Destination destination = factory.open(new DestinationSettings(options, Path.of(""), false))) {
            saveState(destination, "holder", 0, "was here");
            System.out.println(destination.tryLock(arguments[1]).isPresent() ? "held" : "taken");
            // Ends with the test's process, should that die first.
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
