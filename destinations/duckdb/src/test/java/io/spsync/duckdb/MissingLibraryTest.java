package io.spsync.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingLibraryTest {
    public record Open(Path folder) implements Runnable {
        @Override
        public void run() {
            new DuckDbFactory()
                    .open(new DestinationSettings(Map.of(), folder, false))
                    .close();
        }
    }

    @Test
    void aDriverThatWasCopiedWithoutItsLibraryIsExplained(@TempDir Path folder) throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader withoutLibrary =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    public URL findResource(String name) {
                        return name.startsWith("libduckdb_java") ? null : super.findResource(name);
                    }
                }) {
            Runnable open = (Runnable) withoutLibrary
                    .loadClass(Open.class.getName())
                    .getConstructor(Path.class)
                    .newInstance(folder);
            // The JVM reports a class that failed to load in another way from the second time on.
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(open::run)
                        .hasMessageContaining("native library is missing")
                        .satisfies(failure ->
                                assertThat(failure.getClass().getName()).isEqualTo(SyncException.class.getName()));
            }
        }
        assertThat(folder.resolve("spsync.duckdb")).doesNotExist();
    }
}
