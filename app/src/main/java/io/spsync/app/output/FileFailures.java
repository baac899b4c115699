package io.spsync.app.output;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;

/** Says why a file could not be written. Java gives the commonest causes only as the exception's class. */
public final class FileFailures {
    private FileFailures() {}

    public static String cause(IOException failed) {
        if (failed instanceof AccessDeniedException) {
            return "access is denied";
        }
        if (failed instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is a file, not a folder";
        }
        return requireNonNullElse(
                failed instanceof FileSystemException named ? named.getReason() : failed.getMessage(),
                failed.getClass().getSimpleName());
    }
}
