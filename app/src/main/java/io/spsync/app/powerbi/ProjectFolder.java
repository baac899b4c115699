package io.spsync.app.powerbi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Writes a project without losing a user's work. It replaces the model only while each of its files is as an export left
 * it, which a list of their hashes shows, and it never touches a report that exists.
 */
final class ProjectFolder {
    private final Path folder;
    private final String name;
    private final Path definition;
    private final Path hashes;

    ProjectFolder(Path folder, String replication) {
        this.folder = folder;
        this.name = new FileNames().take(replication.equals("default") ? "SharePoint" : replication);
        this.definition = folder.resolve(name + ".SemanticModel/definition");
        this.hashes = folder.resolve("." + name + ".spsync");
    }

    /**
     * Returns the file to open.
     *
     * @param model the files of the model's definition
     */
    Path write(Map<String, String> model) {
        try {
            List<Path> old = requireUntouched();
            List<String> fresh = model.values().stream()
                    .map(text -> hash(text.getBytes(UTF_8)))
                    .toList();
            // Both sets count until the end, so that an export which was stopped can be repeated.
            Files.createDirectories(folder);
            Files.write(hashes, fresh, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            for (Path file : old) {
                Files.delete(file);
            }
            for (Map.Entry<String, String> file : model.entrySet()) {
                write(definition.resolve(file.getKey()), file.getValue());
            }
            boolean hasReport = Files.exists(folder.resolve(name + ".Report/definition.pbir"));
            for (Map.Entry<String, String> file :
                    new TreeMap<>(ProjectFiles.of(name)).descendingMap().entrySet()) {
                Path path = folder.resolve(file.getKey());
                if (!Files.exists(path) && !(hasReport && file.getKey().startsWith(name + ".Report/"))) {
                    write(path, file.getValue());
                }
            }
            Files.write(hashes, fresh);
            return folder.resolve(name + ".pbip");
        } catch (IOException | UncheckedIOException failed) {
            IOException cause = failed instanceof UncheckedIOException wrapped
                    ? requireNonNull(wrapped.getCause())
                    : (IOException) failed;
            throw SyncException.config(
                    "Cannot write the project to " + folder + " (" + FileFailures.cause(cause) + ").",
                    "Give the path of a folder that you may write, and close the project in Power BI.",
                    failed);
        }
    }

    /** Returns the files of the model that is there. */
    private List<Path> requireUntouched() throws IOException {
        if (!Files.exists(hashes)) {
            if (Stream.of(".pbip", ".Report", ".SemanticModel")
                    .anyMatch(end -> Files.exists(folder.resolve(name + end)))) {
                throw refusal(folder + " has a project named " + name + " that SPSync did not write.");
            }
            return List.of();
        }
        if (Files.exists(definition.resolveSibling("model.bim"))) {
            throw refusal("The model in " + folder + " has been saved in another format since it was exported.");
        }
        if (!Files.exists(definition)) {
            return List.of();
        }
        Set<String> known = Set.copyOf(Files.readAllLines(hashes, StandardCharsets.ISO_8859_1));
        try (Stream<Path> all = Files.walk(definition)) {
            List<Path> files = all.filter(Files::isRegularFile).toList();
            for (Path file : files) {
                if (Files.size(file) > 0 && !known.contains(hash(Files.readAllBytes(file)))) {
                    throw refusal(file + " has been changed since the model was exported.");
                }
            }
            return files;
        }
    }

    private static SyncException refusal(String cause) {
        return SyncException.config(
                cause + " Nothing was written.",
                "Export to another folder. docs/power-bi.md says how to bring the new tables into your project.");
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.write(file, text.getBytes(UTF_8));
    }

    /** The same after Git has changed the line ends. */
    private static String hash(byte[] bytes) {
        return UUID.nameUUIDFromBytes(new String(bytes, UTF_8).replace("\r", "").getBytes(UTF_8))
                .toString();
    }
}
