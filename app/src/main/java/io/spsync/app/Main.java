package io.spsync.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.cli.Cli;
import io.spsync.app.output.Terminal;
import io.spsync.core.net.Network;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ties the command line to the process: its streams, its signals and its exit status. */
public final class Main {
    /** Under the ten seconds after which Docker kills a container that it asked to stop. */
    private static final long SECONDS_TO_STOP = 8;

    private Main() {}

    public static void main(String[] arguments) {
        quietLibraries();
        Preload.start();
        Network.install();
        Terminal terminal = terminal();
        CountDownLatch finished = new CountDownLatch(1);
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, finished, terminal), "spsync-stop"));
        int status;
        try {
            status = new Cli(terminal, System.getenv()).execute(arguments);
        } finally {
            finished.countDown();
        }
        System.exit(status);
    }

    private static void stop(Thread main, CountDownLatch finished, Terminal terminal) {
        if (finished.getCount() == 0) {
            return;
        }
        main.interrupt();
        try {
            if (!finished.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                terminal.tell("Stopped without waiting further. What was committed is safe.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void quietLibraries() {
        Properties properties = System.getProperties();
        // A class that configures nothing leaves java.util.logging without handlers, and without loading it now.
        if (!properties.containsKey("java.util.logging.config.file")) {
            properties.putIfAbsent("java.util.logging.config.class", Object.class.getName());
        }
        // An add-on's class loader may be the one that SLF4J asks for simplelogger.properties, and does not have it.
        properties.putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
        // No option takes these types, and registering their converters loads many classes.
        properties.putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.*");
        properties.putIfAbsent("picocli.disable.closures", "true");
        // Java 22 to 24 otherwise report a console even when the streams are redirected.
        properties.putIfAbsent("jdk.console", "java.base");
    }

    @SuppressWarnings("SystemConsoleNull")
    private static Terminal terminal() {
        Console console = System.console();
        // A Windows console shows only its own code page. Files and pipes get UTF-8 everywhere.
        Charset charset =
                console != null && System.getProperty("os.name", "").startsWith("Windows") ? console.charset() : UTF_8;
        // Java cannot tell whether stderr alone is redirected; the launcher can.
        boolean redraws =
                console != null && !Boolean.getBoolean("spsync.plain") && !"dumb".equals(System.getenv("TERM"));
        // The verbose log is written here.
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, charset));
        return new Terminal(
                new InputStreamReader(System.in, charset),
                new PrintWriter(new FileOutputStream(FileDescriptor.out), true, charset),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, charset),
                console != null,
                redraws);
    }
}
