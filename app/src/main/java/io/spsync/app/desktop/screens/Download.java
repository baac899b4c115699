package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.dbt.DbtExport;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.powerbi.PowerBiExport;
import io.spsync.app.runtime.Host;
import io.spsync.app.spreadsheet.Spreadsheet;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A file for the browser, with what its reader should know. Nothing of it stays on disk once it has been sent. */
record Download(Response response, List<String> warnings) {
    private static final String WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    /** Written whole before it is sent, so that a failure on the way is a message and not a damaged file. */
    static Download workbook(String name, Spreadsheet sheets) {
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("spsync", ".xlsx"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            try {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file));
                List<String> warnings = sheets.writeWorkbook(out).warnings();
                out.flush();
                return new Download(
                        Response.download(
                                name + ".xlsx", WORKBOOK, file.size(), Channels.newInputStream(file.position(0))),
                        warnings);
            } catch (IOException | RuntimeException failure) {
                file.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw noRoom(failure);
        }
    }

    static Download powerBi(String name, Host host, Config config) {
        return inFolder(folder -> {
            List<String> warnings = PowerBiExport.write(host, config, folder).warnings();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (Path file : within(folder)) {
                    if (Files.isRegularFile(file)) {
                        zip.putNextEntry(
                                new ZipEntry(folder.relativize(file).toString().replace(File.separatorChar, '/')));
                        Files.copy(file, zip);
                    }
                }
            }
            return new Download(
                    Response.download(
                            name + "-power-bi.zip",
                            "application/zip",
                            bytes.size(),
                            new ByteArrayInputStream(bytes.toByteArray())),
                    warnings);
        });
    }

    static Download dbt(Host host, Config config) {
        return inFolder(folder -> {
            Path file = folder.resolve("sources.yml");
            List<String> warnings = DbtExport.write(host, config, file).warnings();
            return new Download(Response.download("sources.yml", Files.readString(file)), warnings);
        });
    }

    private interface Export {
        Download to(Path folder) throws IOException;
    }

    private static Download inFolder(Export export) {
        try {
            Path folder = Files.createTempDirectory("spsync");
            try {
                return export.to(folder);
            } finally {
                for (Path path : within(folder)) {
                    Files.delete(path);
                }
            }
        } catch (IOException failure) {
            throw noRoom(failure);
        }
    }

    /** Each folder comes after what it holds. */
    private static List<Path> within(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }

    private static SyncException noRoom(IOException failure) {
        return SyncException.config(
                "The download could not be written to this computer's temporary folder (" + FileFailures.cause(failure)
                        + ").",
                "Make room on its disk, and try again.",
                failure);
    }
}
