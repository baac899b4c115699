package io.spsync.testkit.upgrade;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The files in {@code fixtures/format-1}. Tests work on copies, and never write to them. */
public final class Fixtures {
    /** The schema, database or prefix that a fixture was written to. */
    static final String DATASET = "fixture_dataset";

    private Fixtures() {}

    public static Path path(String name) {
        return Path.of(requireNonNull(System.getProperty("spsync.root"), "spsync.root"), "fixtures", "format-1", name);
    }

    public static void unzip(String name, Path folder) throws IOException {
        try (ZipInputStream archive = new ZipInputStream(new GZIPInputStream(Files.newInputStream(path(name))))) {
            for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.copy(archive, file);
            }
        }
    }

    /** Those of a SQL dump, which then restore it to the given schema or database. */
    public static List<String> statements(String name, String dataset) throws IOException {
        return List.of(Files.readString(path(name)).replace(DATASET, dataset).split(";\n"));
    }
}
