package io.spsync.core.destination;

import io.spsync.core.SyncException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a {@code connection} that names a file or folder. */
public final class LocalPaths {
    private static final Pattern NOT_A_PATH =
            Pattern.compile("(?is)([a-z][a-z0-9+]+://|jdbc:|file:|:memory:|(data source|host|server)\\s*=).*");

    private LocalPaths() {}

    /** @param badPath makes the failure from a clause such as "is not a file path" */
    public static Path resolve(Path folder, String name, Function<String, SyncException> badPath) {
        // The text is never quoted: it may be a server's connection string, password and all.
        if (name.isBlank() || NOT_A_PATH.matcher(name).matches()) {
            throw badPath.apply("is not a file path");
        }
        // A config written on Windows must find the same file elsewhere.
        return absolute(folder, name.replace('\\', '/'), badPath);
    }

    /** For a kind that tells paths from addresses by rules of its own. The path has forward slashes. */
    public static Path absolute(Path folder, String path, Function<String, SyncException> badPath) {
        try {
            if (path.matches("[A-Za-z]:/.*") && !Path.of(path).isAbsolute()) {
                throw badPath.apply("names a Windows drive, which this system lacks");
            }
            return folder.resolve(path).toAbsolutePath().normalize();
        } catch (InvalidPathException invalid) {
            throw badPath.apply("is not a path that this system allows");
        }
    }

    /** What removes a store that is not there now, with its lock file and the folders made for it. */
    public static Optional<Runnable> removalIfNew(Path path, Path lockPath) {
        List<Path> absent = Stream.concat(Stream.of(lockPath), Stream.iterate(path, Objects::nonNull, Path::getParent))
                .filter(Files::notExists)
                .toList();
        // File.delete leaves a folder that has gained other files.
        return Files.exists(path)
                ? Optional.empty()
                : Optional.of(() -> absent.forEach(made -> made.toFile().delete()));
    }

    /** With its links followed, as far as it exists. */
    public static Path real(Path path) throws IOException {
        Path folder = path.getParent();
        return folder == null || Files.exists(path)
                ? path.toRealPath()
                : real(folder).resolve(path.getFileName());
    }
}
