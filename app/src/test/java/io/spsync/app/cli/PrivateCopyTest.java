package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.testkit.store.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class PrivateCopyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb"})
    void aNewFileIsItsOwnersAloneAndAModeThatTheUserChoseStays(String kind) throws IOException {
        Path file = folder.resolve("copy.db");
        write(kind);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        write(kind);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    private void write(String kind) {
        DestinationSettings settings = new DestinationSettings(Map.of("connection", "copy.db"), folder, false);
        try (Destination destination = ExportSchemaCommand.installed(kind).open(settings)) {
            destination.evolve(Samples.ITEMS);
        }
    }
}
