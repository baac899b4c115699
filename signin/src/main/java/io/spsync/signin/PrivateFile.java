package io.spsync.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** A file that only its owner can read, and that a reader never finds half written. */
public record PrivateFile(Path path) {
    public Optional<String> read() {
        try {
            return Optional.of(new String(Files.readAllBytes(path), UTF_8));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", path, e);
        }
    }

    public void write(String text) {
        Path folder = requireNonNull(path.toAbsolutePath().getParent());
        try {
            Files.createDirectories(folder);
            restrict(folder, "rwx------");
            Path draft = Files.createTempFile(folder, String.valueOf(path.getFileName()), ".tmp");
            try {
                restrict(draft, "rw-------");
                Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("save", path, e);
        }
    }

    public boolean delete() {
        try {
            return Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure("remove", path, e);
        }
    }

    private static void restrict(Path file, String posixMode) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(posixMode));
            return;
        }
        AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (acl == null) {
            throw new IOException("The file system cannot keep a file private");
        }
        acl.setAcl(List.of(AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(acl.getOwner())
                .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                .build()));
    }

    static SyncException failure(String verb, Path path, IOException cause) {
        return new SyncException(
                ErrorCode.SIGN_IN,
                "Cannot " + verb + " " + path + " (" + FileFailures.cause(cause) + ").",
                "Set SPSYNC_HOME to a folder of your own on a local disk with free space.",
                cause);
    }
}
