package io.spsync.app;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.spsync.sql.sqlite.SqliteLibrary;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Prepares what makes this jar start quickly on this Java, and writes the file {@code options}, which a launcher gives
 * the JVM. The one argument is a folder for its sole use.
 */
public final class QuickStart {
    private static final long MINUTES_TO_WAIT = 5;

    private QuickStart() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path home = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
        removeOld(home);
        // A new folder each time, since running processes have the old files mapped.
        Path folder = Files.createDirectory(home.resolve(Long.toString(System.currentTimeMillis())));
        List<String> options = new ArrayList<>(tuning());
        options.add(SqliteLibrary.unpack(folder));

        Path classes = folder.resolve("classes.txt");
        String archive = "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
        String demo = folder.resolve("demo").toString();
        if (java("-XX:TieredStopAtLevel=1", "-XX:DumpLoadedClassList=" + classes, Rehearsal.class.getName(), demo)) {
            Files.write(classes, UnrehearsedClasses.names(jar().resolveSibling("lib")), StandardOpenOption.APPEND);
            if (java("-Xshare:dump", "-Xlog:cds=error", "-XX:SharedClassListFile=" + classes, archive)) {
                options.add(archive);
            }
        }
        Path written = Files.write(
                folder.resolve("options"),
                options.stream()
                        .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .toList(),
                Charset.forName(System.getProperty("native.encoding")));
        Files.move(written, home.resolve("options"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** A package's launcher gives the JVM the same file. */
    private static List<String> tuning() throws IOException {
        try (InputStream file = requireNonNull(QuickStart.class.getResourceAsStream("jvm.options"))) {
            return new String(file.readAllBytes(), US_ASCII)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        }
    }

    /** Windows keeps the files that are in use; they go next time. */
    private static void removeOld(Path home) throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            files.skip(1)
                    .filter(file -> !file.equals(home.resolve("options")))
                    .sorted(Comparator.reverseOrder())
                    .map(Path::toFile)
                    .forEach(File::delete);
        }
    }

    /** Absolute, or the archive would be refused in every other working folder. */
    private static Path jar() {
        return Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    }

    private static boolean java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", jar().toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).inheritIO().start();
        try {
            return process.waitFor(MINUTES_TO_WAIT, TimeUnit.MINUTES) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }
}
