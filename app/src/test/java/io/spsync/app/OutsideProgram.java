package io.spsync.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.Servers;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A program that {@code scripts/engines} installs, to read what an export wrote. */
public record OutsideProgram(int status, String output) {
    public static final Path TEST_SOURCES = Path.of(System.getProperty("spsync.root"), "app/src/test");

    /** The folder that the engine is installed in. Without it the test is skipped or, with {@code CI=true}, fails. */
    public static Path installed(String engine) {
        String programs = System.getenv("SPSYNC_TEST_" + engine.toUpperCase(Locale.ROOT));
        if (programs == null || !Files.exists(Path.of(programs))) {
            throw Servers.missing(
                    "Run `scripts/engines install " + engine + "`, and `eval \"$(scripts/engines env)\"`.",
                    new FileNotFoundException(programs));
        }
        return Path.of(programs);
    }

    public static OutsideProgram run(Path folder, Map<String, String> variables, List<String> command)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(variables);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new OutsideProgram(process.waitFor(), output);
    }

    public void exits(int expected) {
        assertThat(status).as(output).isEqualTo(expected);
    }
}
