package io.spsync.app;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A step of the build, which moves DuckDB's native libraries out of the driver's jar to lie beside it. From the jar, the
 * driver unpacks its library at every start. That takes half a second, and on Windows, where a loaded library cannot be
 * deleted, it leaves 35 MB in the temporary folder each time.
 */
public final class DuckDbLibraries {
    /** That of macOS stays in the jar, since Gatekeeper refuses a downloaded library that has no signature. */
    private static final String MOVED = "libduckdb_java.so_{linux,windows}_*";

    private DuckDbLibraries() {}

    /** The one argument is the folder of the jars. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (DirectoryStream<Path> drivers = Files.newDirectoryStream(folder, "duckdb_jdbc-*.jar")) {
            for (Path driver : drivers) {
                try (FileSystem jar = FileSystems.newFileSystem(driver);
                        DirectoryStream<Path> libraries = Files.newDirectoryStream(jar.getPath("/"), MOVED)) {
                    for (Path library : libraries) {
                        Path beside = folder.resolve(String.valueOf(library.getFileName()));
                        Files.move(library, beside, StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            }
        }
    }
}
