package io.spsync.lance;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes the files that make up a Lance table, and leaves any others in its folder. */
final class TableFiles {
    private static final String VERSIONS = "_versions";
    private static final String ASIDE = "_versions.dropped";
    private static final String RANDOM = "[0-9a-f-]{32,}";

    /** Lance writes each file under a temporary name first, which a killed process leaves behind. */
    private static final Pattern FILES = Pattern.compile(String.join(
            "|",
            "data/" + RANDOM + "\\.lance",
            "_versions(?:\\.dropped)?/(?:d?\\d+\\.manifest(?:-" + RANDOM + ")?|latest_version_hint\\.json)(?:#\\d+)?",
            "_transactions/\\d+-" + RANDOM + "\\.txn(?:#\\d+)?",
            "_deletions/[\\d-]+\\.(?:arrow|bin)(?:#\\d+)?",
            "_indices/" + RANDOM + "/[^/]+\\.(?:idx|lance)",
            "(?:data|_indices/" + RANDOM + ")/\\.tmp\\w{6}",
            // A tag that stayed would point at a version of the next table.
            "_refs/tags/[^/]+\\.json"));

    private static final Pattern FOLDERS = Pattern.compile(
            "|data|_versions(?:\\.dropped)?|_transactions|_deletions|_refs(?:/tags)?|_indices(?:/" + RANDOM + ")?");

    private TableFiles() {}

    /** The versions are moved aside first, so that a removal which is cut short leaves no half of a table. */
    static void remove(Path table) throws IOException {
        if (Files.notExists(table)) {
            return;
        }
        Path versions = table.resolve(VERSIONS);
        Path aside = table.resolve(ASIDE);
        if (Files.exists(versions) && Files.notExists(aside)) {
            Files.move(versions, aside);
        }
        // The table's folder may be a link, which a walk would not enter.
        Path top = table.toRealPath();
        try (Stream<Path> all = Files.walk(top)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                String name = top.relativize(path).toString().replace('\\', '/');
                boolean folder = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
                if ((folder ? FOLDERS : FILES).matcher(name).matches()
                        && !(name.isEmpty() && Files.isSymbolicLink(table))) {
                    deleteUnlessInUse(path);
                }
            }
        }
        if (Files.exists(aside) && Files.notExists(versions)) {
            Files.move(aside, versions);
        }
    }

    private static void deleteUnlessInUse(Path path) throws IOException {
        try {
            Files.delete(path);
        } catch (DirectoryNotEmptyException othersFiles) {
            // They stay, and so does their folder.
        }
    }
}
