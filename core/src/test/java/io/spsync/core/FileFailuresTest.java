package io.spsync.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class FileFailuresTest {
    @Test
    void namesWhatIsInTheWayOrMissing(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        Path absent = folder.resolve("absent");

        assertThat(causeOf(() -> Files.createDirectories(file))).isEqualTo(file + " is a file, not a folder");
        assertThat(causeOf(() -> Files.delete(folder))).isEqualTo(folder + " is a folder that holds files");
        assertThat(causeOf(() -> Files.delete(absent))).isEqualTo(absent + " does not exist");
    }

    @Test
    void namesAFullDiskAndARefusal() {
        assertThat(FileFailures.cause(new IOException("No space left on device")))
                .isEqualTo("No space left on device");
        assertThat(FileFailures.cause(new AccessDeniedException("file"))).isEqualTo("access is denied");
    }

    private static String causeOf(Executable action) {
        return FileFailures.cause(assertThrows(IOException.class, action));
    }
}
