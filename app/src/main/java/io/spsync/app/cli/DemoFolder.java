package io.spsync.app.cli;

import io.spsync.core.ErrorCode;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where the demo keeps its files. It replaces only those that an earlier demo made. */
record DemoFolder(Path folder) {
    private static final String CONFIG = "demo.yaml";
    private static final String DATABASE = "demo.db";
    private static final List<String> FILES =
            List.of(DATABASE, DATABASE + "-wal", DATABASE + "-shm", DATABASE + "-journal", CONFIG);

    /** Holds the config as the demo wrote it, which tells its own from one that someone has edited since. */
    private static final String MARKER = ".spsync-demo";

    Path config() {
        return folder.resolve(CONFIG);
    }

    Path database() {
        return folder.resolve(DATABASE);
    }

    void startAfresh(String config) {
        Path marker = folder.resolve(MARKER);
        try {
            Files.createDirectories(folder);
            for (String name : FILES) {
                Path file = folder.resolve(name);
                if (Files.exists(file)
                        && (!Files.exists(marker) || (name.equals(CONFIG) && Files.mismatch(file, marker) >= 0))) {
                    throw SyncException.config(
                            file + " was made or changed by someone else, so the demo will not replace it.",
                            "Rename it, or choose another folder with --output.");
                }
            }
            for (String name : FILES) {
                Files.deleteIfExists(folder.resolve(name));
            }
            Files.writeString(marker, config);
            Files.writeString(config(), config);
        } catch (IOException e) {
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    "The demo cannot write its files in " + folder + " (" + FileFailures.cause(e) + ").",
                    "Close any program that has " + DATABASE + " open, or choose another folder with --output.",
                    e);
        }
    }
}
