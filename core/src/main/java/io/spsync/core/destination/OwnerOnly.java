package io.spsync.core.destination;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Keeps a new copy from the machine's other accounts, which the usual umask would let read it. What exists already keeps
 * its mode. On Windows, a new file takes its folder's access list.
 */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** Makes the file, empty, unless it is there. */
    public static void createFile(Path file) throws IOException {
        try {
            Files.createFile(file, mode(file, "rw-------"));
        } catch (FileAlreadyExistsException theirs) {
            // Its mode is the user's choice.
        }
    }

    /** Makes the folder unless it is there. Missing parents get the usual mode. */
    public static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            Files.createDirectories(folder, mode(folder, "rwx------"));
        }
    }

    /** For a file that a library has just made. */
    public static void restrict(Path file) {
        try {
            if (isPosix(file)) {
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            }
        } catch (IOException noModes) {
            // On a FAT disk or a Windows share, the mount decides who may read.
        }
    }

    private static FileAttribute<?>[] mode(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
