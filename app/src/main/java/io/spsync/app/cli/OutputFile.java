package io.spsync.app.cli;

import io.spsync.app.output.Terminal;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** The file that a command's {@code --output} names. */
final class OutputFile {
    private OutputFile() {}

    /** Writes the file and says so or, without a file, prints the text. */
    static void writeOrPrint(@Nullable Path file, String text, Terminal terminal) {
        if (file == null) {
            text.lines().forEach(terminal::print);
        } else {
            write(file, text);
            terminal.print("Wrote " + file + ".");
        }
    }

    interface Content<T> {
        T writeTo(OutputStream out) throws IOException;
    }

    static void write(Path file, String text) {
        try {
            makeFolder(file);
            Files.writeString(file, text);
        } catch (IOException failed) {
            throw cannotWrite(file, failed);
        }
    }

    /** Keeps the old file unless the new one is whole. Like the copy, the new one is readable by its owner alone. */
    static <T> T replace(Path file, Content<T> content) {
        try {
            Path partial = Files.createTempFile(makeFolder(file), ".spsync", ".part");
            try {
                T result;
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
                    result = content.writeTo(out);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
                return result;
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException failed) {
            throw cannotWrite(file, failed);
        }
    }

    private static Path makeFolder(Path file) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("");
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    }

    private static SyncException cannotWrite(Path file, IOException failed) {
        return SyncException.config(
                "Cannot write " + file + " (" + FileFailures.cause(failed) + ").",
                "Give --output the path of a file that you may write, and close the file if another program has it open.",
                failed);
    }
}
