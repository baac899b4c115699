package io.spsync.lake.storage;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.source.ServerPaths;
import io.spsync.lakekinds.StorageOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a lakehouse's address in each form that Fabric shows. Its workspace takes the place of a container. */
final class OneLakeAddress {
    static final String ACCOUNT = "onelake";

    private static final String GUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String FABRIC = "\\.fabric\\.microsoft\\.com";

    /** The global and regional hosts, and a workspace's private link. */
    private static final String HOST =
            "(?:(?<host>[a-z0-9-]+(?:\\.z\\w+)?)\\.(?:dfs|blob)|(?<region>[a-z0-9-]+-)?api\\.onelake)" + FABRIC;

    private static final Pattern WEB = Pattern.compile("(?is)https://" + HOST + "(?<path>/.*)?");
    private static final Pattern ABFS = Pattern.compile("(?is)abfss?://(?<workspace>[^/@]+)@" + HOST + "(?<path>/.*)?");
    private static final Pattern PORTAL =
            Pattern.compile("(?is)https://app(?:" + FABRIC + "|\\.powerbi\\.com)(?<path>/.*)?");
    private static final Pattern LAKEHOUSE_PAGE =
            Pattern.compile("(?is)/groups/(" + GUID + ")/lakehouses/(" + GUID + ")([/?#].*)?");

    /** An emulator has the account in the path. */
    private static final Pattern EMULATOR =
            Pattern.compile("(?s)(?<endpoint>http://(127\\.0\\.0\\.1|localhost):\\d{1,5}/" + ACCOUNT + ")(?<path>/.*)");

    private OneLakeAddress() {}

    /** Empty if the connection is not Fabric's. */
    static Optional<AzureAddress> of(String connection, DestinationSettings settings) {
        Matcher web = WEB.matcher(connection);
        Matcher abfs = ABFS.matcher(connection);
        Matcher portal = PORTAL.matcher(connection);
        Matcher emulator = EMULATOR.matcher(connection);
        if (web.matches()) {
            return Optional.of(at(endpoint(web), path(web), settings));
        } else if (abfs.matches()) {
            return Optional.of(at(endpoint(abfs), abfs.group("workspace") + path(abfs), settings));
        } else if (portal.matches()) {
            Matcher page = LAKEHOUSE_PAGE.matcher(path(portal));
            if (!page.matches()) {
                throw invalid("is a page of Fabric that does not give the ids of a workspace and a lakehouse");
            }
            return Optional.of(at(endpoint(ACCOUNT), page.group(1) + "/" + page.group(2), settings));
        }
        return emulator.matches()
                ? Optional.of(at(emulator.group("endpoint"), path(emulator), settings))
                : Optional.empty();
    }

    /** @param path the workspace, the lakehouse, and any folders */
    private static AzureAddress at(String endpoint, String path, DestinationSettings settings) {
        if (path.contains("sig=")
                || StorageOptions.AZURE.stream()
                        .anyMatch(option ->
                                Storages.option(settings, option.key()).isPresent())) {
            throw SyncException.config(
                    "SPSync signs in to OneLake with Entra ID, and the destination has a key, a SAS or a connection string.",
                    "Remove it. The identity in `auth` needs the role Contributor in the workspace.");
        }
        List<String> parts = Arrays.stream(
                        ServerPaths.decode(path.replaceFirst("(?s)\\?.*", "")).split("/"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.toCollection(ArrayList::new));
        if (parts.size() < 2) {
            throw invalid("names no workspace and lakehouse");
        }
        if (parts.get(0).matches(GUID) != parts.get(1).matches(GUID)) {
            throw invalid(
                    "mixes an id with a name, and OneLake takes the ids of both the workspace and the lakehouse, or neither");
        }
        if (!parts.get(1).matches(GUID + "|(?i).+\\.lakehouse")) {
            throw invalid("names an item that does not end in .Lakehouse");
        }
        // Only Fabric may write beside these two folders.
        String top = parts.size() == 2 ? "Tables" : parts.remove(2);
        if (!top.matches("(?i)tables|files")) {
            throw invalid("names a folder that is not under the lakehouse's Tables or Files");
        }
        parts.add(2, top.equalsIgnoreCase("files") ? "Files" : "Tables");
        String[] place = Storages.prefix(String.join("/", parts), settings).split("/", 2);
        return new AzureAddress(ACCOUNT, endpoint, place[0], place[1], null, null);
    }

    private static String endpoint(Matcher url) {
        return endpoint(requireNonNullElse(url.group("host"), requireNonNullElse(url.group("region"), "") + ACCOUNT));
    }

    private static String endpoint(String host) {
        return "https://" + host.toLowerCase(Locale.ROOT) + ".blob.fabric.microsoft.com";
    }

    private static String path(Matcher url) {
        return requireNonNullElse(url.group("path"), "");
    }

    private static SyncException invalid(String why) {
        return SyncException.config(
                "destination.connection " + why + ".",
                "In the lakehouse, open the properties of Tables and copy its ABFS path or its URL.");
    }
}
