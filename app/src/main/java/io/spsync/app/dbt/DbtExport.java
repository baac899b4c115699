package io.spsync.app.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.schedule.Schedule;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Endpoint;
import io.spsync.engine.CopyModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes dbt's sources from the copy's catalog, without asking SharePoint. */
public record DbtExport(List<String> warnings) {
    /** Enough to meet the longest pause of a weekly or monthly schedule. */
    private static final int RUNS_EXAMINED = 3000;

    public static boolean supports(String kind) {
        return Adapter.exists(kind);
    }

    /** Replaces the file only if an export wrote it. */
    public static DbtExport write(Host host, Config config, Path file) {
        String kind = config.destinationKind().get().kind();
        Adapter adapter = Adapter.of(kind);
        try (OpenCopy copy = host.open(config).readCopy()) {
            CopyModel model = copy.model();
            Endpoint endpoint = copy.kind().endpoint(copy.settings()).orElseThrow();
            Duration staleAfter = config.watching()
                    .staleAfter()
                    .plus(copy.stored().checksSavedEvery())
                    .plus(longestPause(config.schedule(), host.time().now()));
            save(file, new SourcesYaml(model, copy.replication().name(), adapter, endpoint, staleAfter).text());
            return new DbtExport(Stream.concat(model.warnings().stream(), Adapter.warning(kind).stream())
                    .toList());
        }
    }

    private static Duration longestPause(@Nullable Schedule schedule, Instant now) {
        Duration longest = Duration.ZERO;
        if (schedule != null) {
            Instant end = now.plus(Duration.ofDays(366));
            Instant run = schedule.after(now);
            for (int i = 0; i == 0 || (i < RUNS_EXAMINED && run.isBefore(end)); i++) {
                Instant next = schedule.after(run);
                longest = Collections.max(List.of(longest, Duration.between(run, next)));
                run = next;
            }
        }
        return longest;
    }

    private static void save(Path file, String text) {
        try {
            if (Files.isRegularFile(file) && Files.size(file) > 0 && !isExported(file)) {
                throw SyncException.config(
                        file + " is not a file that SPSync wrote, so it was left as it is.",
                        "Export to a file of another name. dbt reads every .yml file in its models folder.");
            }
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, text.getBytes(UTF_8));
        } catch (IOException failed) {
            throw SyncException.config(
                    "Cannot write " + file + " (" + FileFailures.cause(failed) + ").",
                    "Give the path of a file that you may write.",
                    failed);
        }
    }

    private static boolean isExported(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(2 * SourcesYaml.HEADER.length()), UTF_8).contains(SourcesYaml.HEADER);
        }
    }
}
