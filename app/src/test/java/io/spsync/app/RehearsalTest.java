package io.spsync.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    @Test
    void itsRunsSucceedInAFolderOfAnyName(@TempDir Path home) throws IOException {
        Path folder = Files.createDirectory(home.resolve("O'Neil #1 {x}"));

        assertThat(Rehearsal.runIdle(folder)).isZero();
        assertThat(folder.resolve("idle.db")).isNotEmptyFile();
    }
}
