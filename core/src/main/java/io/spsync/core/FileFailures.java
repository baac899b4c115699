package io.spsync.core;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Says why a file could not be read or written. Java gives the commonest causes only as the exception's class. */
public final class FileFailures {
    private FileFailures() {}

    public static String cause(IOException failed) {
        if (failed instanceof AccessDeniedException) {
            return "access is denied";
        }
        if (failed instanceof FileAlreadyExistsException || failed instanceof NotDirectoryException) {
            return ((FileSystemException) failed).getFile() + " is a file, not a folder";
        }
        if (failed instanceof DirectoryNotEmptyException folder) {
            return folder.getFile() + " is a folder that holds files";
        }
        if (failed instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        return requireNonNullElse(
                failed instanceof FileSystemException named ? named.getReason() : failed.getMessage(),
                failed.getClass().getSimpleName());
    }
}
