package io.spsync.app;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Classes that a real run loads and the rehearsal does not: those of TLS, signing in and the usual database servers. */
final class UnrehearsedClasses {
    private static final Pattern JARS = Pattern.compile(
            "(spsync-(core|engine|graph|signin|sqltext|jdbc|sql|mysql|sqlserver)|postgresql|mariadb-java-client|okhttp-jvm|msal4j)-\\d.*");
    private static final Pattern OF_THE_JDK = Pattern.compile(
            "(sun/security/(ssl|ec|rsa|x509|provider|util|validator)|com/sun/crypto|javax/(crypto|net)|java/security)/.*");

    private UnrehearsedClasses() {}

    /** As a class list names them. */
    static List<String> names(Path lib) throws IOException {
        List<String> files = new ArrayList<>();
        Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        try (Stream<Path> all = Files.walk(base)) {
            all.map(file -> base.relativize(file).toString())
                    .filter(OF_THE_JDK.asMatchPredicate())
                    .forEach(files::add);
        }
        try (Stream<Path> all = Files.list(lib)) {
            for (Path jar : all.filter(file ->
                            JARS.matcher(String.valueOf(file.getFileName())).matches())
                    .toList()) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream().map(ZipEntry::getName).forEach(files::add);
                }
            }
        }
        return files.stream()
                .filter(file -> file.endsWith(".class") && !file.contains("-"))
                .map(file -> file.substring(0, file.lastIndexOf('.')))
                .toList();
    }
}
