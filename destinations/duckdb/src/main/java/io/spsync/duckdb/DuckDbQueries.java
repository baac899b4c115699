package io.spsync.duckdb;

import io.spsync.core.SyncException;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import io.spsync.core.query.QueryScope;
import io.spsync.jdbc.DatabaseFile;
import io.spsync.jdbc.QueryDeadline;
import io.spsync.jdbc.QueryText;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Runs each query in a {@link QueryProcess}. DuckDB's memory limit does not count the values that an expression makes,
 * and it cannot be interrupted while it makes them, so only the end of a process bounds both.
 */
record DuckDbQueries(DatabaseFile file, String schema) implements GuardedQueries {
    @Override
    public String dialect() {
        return "DuckDB. Of the table functions, only " + String.join(", ", QuerySnapshot.TABLE_FUNCTIONS)
                + " may be used.";
    }

    @Override
    public QueryResult run(String sql, QueryScope scope, QueryLimits limits) {
        QueryProcess.Request request = new QueryProcess.Request(
                file.path().toString(),
                schema,
                sql,
                new QueryScope(scope.mentionedIn(sql), scope.sourceColumn()),
                limits);
        try {
            // A killed process would leave the driver's native library behind, and whatever the engine spilled.
            Path folder = Files.createTempDirectory("spsync-query");
            Process process = start(folder);
            try {
                ObjectOutputStream out = new ObjectOutputStream(process.getOutputStream());
                out.writeObject(request);
                out.flush();
                ObjectInputStream in = new ObjectInputStream(process.getInputStream());
                in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("io.spsync.**;java.base/*;!*"));
                // The time starts once the engine is loaded.
                in.readBoolean();
                return QueryDeadline.within(limits, () -> answer(process, in), process::destroyForcibly);
            } finally {
                process.destroyForcibly().onExit().join();
                delete(folder);
            }
        } catch (IOException failure) {
            throw SyncException.refused(
                    "Cannot start the process that runs DuckDB's queries ("
                            + failure.getClass().getSimpleName() + ").",
                    "Check that programs may run from the temporary folder.");
        }
    }

    private static Process start(Path folder) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-Xlog:disable",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Duser.timezone=UTC",
                        "-Djava.io.tmpdir=" + folder,
                        "-XX:ErrorFile=" + folder.resolve("crash.log"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        QueryProcess.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        // It needs none of the config's secrets. The locale decides how a file's name is encoded.
        builder.environment()
                .keySet()
                .removeIf(name -> !name.matches("(?i)LANG|LC_.*|PATH|SystemRoot|LD_LIBRARY_PATH"));
        return builder.start();
    }

    private static QueryResult answer(Process process, ObjectInputStream in) throws InterruptedException {
        Object answer;
        try {
            answer = in.readObject();
        } catch (IOException | ClassNotFoundException ended) {
            throw process.waitFor() == QueryProcess.OUT_OF_MEMORY
                    ? QueryLimits.tooLarge()
                    : QueryText.refused("DuckDB stopped while it ran it.");
        }
        if (answer instanceof SyncException failure) {
            throw failure;
        }
        return (QueryResult) answer;
    }

    private static void delete(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException leftToTheSystem) {
            // It is a temporary folder, which only this account may read.
        }
    }
}
