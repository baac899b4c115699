package io.spsync.lake.storage;

import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationFactory.Option;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.LocalPaths;
import io.spsync.core.source.ServerPaths;
import io.spsync.lakekinds.StorageOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses the storage that the settings name. The connection is never quoted, as it may hold a secret. */
public final class Storages {
    private static final Pattern NOT_A_PATH =
            Pattern.compile("(?is)[a-z][a-z0-9+]+:.*|.*(=.*;|accountkey=|sig=|password\\s*=).*");

    private Storages() {}

    /** Reaches and creates nothing yet. */
    public static Storage open(DestinationSettings settings) {
        String connection = settings.connection().strip();
        if (connection.matches("(?is)s3[an]?://.*")) {
            refuse(StorageOptions.AZURE, "on S3", settings);
            return S3Address.open(connection, settings);
        }
        AzureAddress lakehouse = OneLakeAddress.of(connection, settings).orElse(null);
        if (lakehouse != null) {
            refuse(StorageOptions.S3, "in OneLake", settings);
            Bucket workspace = new AzureBucket(lakehouse, settings.entra(), true);
            return new RemoteStorage(workspace, lakehouse.prefix(), settings.time());
        }
        if (AzureAddress.isOne(connection)) {
            AzureAddress address = AzureAddress.of(connection, settings);
            refuse(StorageOptions.S3, "on Azure", settings);
            return new RemoteStorage(
                    new AzureBucket(address, settings.entra(), false), address.prefix(), settings.time());
        }
        Path folder = folder(connection, settings);
        refuse(StorageOptions.AZURE, "a local folder", settings);
        refuse(StorageOptions.S3, "a local folder", settings);
        return new LocalStorage(folder);
    }

    static Optional<String> option(DestinationSettings settings, String key) {
        return settings.option(key).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** A bucket's name without its s3:// would else become a local folder. */
    private static void refuse(List<Option> foreign, String place, DestinationSettings settings) {
        for (Option option : foreign) {
            if (option(settings, option.key()).isPresent()) {
                throw SyncException.config(
                        "destination." + option.key() + " is given, but destination.connection is " + place + ".",
                        "Remove it, or correct the connection.");
            }
        }
    }

    /** The path within a container or bucket, then the dataset's folder. Empty, or ending in {@code /}. */
    static String prefix(String path, DestinationSettings settings) {
        List<String> parts = Arrays.stream((path + "/" + settings.datasetName().orElse("")).split("/"))
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.stream().anyMatch(part -> part.endsWith(".") || part.matches("(?s).*[\\\\\\p{Cntrl}].*"))) {
            throw SyncException.config(
                    "A folder in destination.connection or dataset_name ends in a dot, or holds a backslash or a"
                            + " control character.",
                    "Choose a plainer name, such as sharepoint.");
        }
        return parts.isEmpty() ? "" : String.join("/", parts) + "/";
    }

    static SyncException badConnection(String why) {
        return SyncException.config(
                "destination.connection " + why + ".",
                "Give abfss://container@account.dfs.core.windows.net/folder, s3://bucket/folder, or a folder's path.");
    }

    private static Path folder(String connection, DestinationSettings settings) {
        // A config written on Windows must find the same folder elsewhere.
        String name = connection.replace('\\', '/');
        if (name.regionMatches(true, 0, "file:", 0, 5)) {
            name = ServerPaths.decode(name.substring(5))
                    .replaceFirst("^//(localhost)?/", "/")
                    .replaceFirst("^/(?=[A-Za-z]:)", "");
        }
        if (name.isEmpty() || NOT_A_PATH.matcher(name).matches()) {
            throw badConnection("is neither a folder nor an address that SPSync knows");
        }
        Path root = LocalPaths.absolute(settings.folder(), name, Storages::badConnection);
        Path folder = LocalPaths.absolute(root, "./" + prefix("", settings), Storages::badConnection);
        if (Files.isRegularFile(folder)) {
            throw badConnection("is the file " + folder + ", not a folder");
        }
        return folder;
    }
}
