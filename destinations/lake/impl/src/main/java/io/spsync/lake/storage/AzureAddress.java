package io.spsync.lake.storage;

import static io.spsync.lakekinds.StorageOptions.ACCOUNT_KEY;
import static io.spsync.lakekinds.StorageOptions.CONNECTION_STRING;
import static io.spsync.lakekinds.StorageOptions.SAS_TOKEN;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.source.ServerPaths;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of an Azure container, from whatever the portal, Synapse or Storage Explorer shows. With neither key nor
 * SAS, Entra ID is meant.
 *
 * @param endpoint of the account's Blob API, which serves the same files as its Data Lake API
 * @param prefix empty, or ending in {@code /}
 */
record AzureAddress(
        String account,
        String endpoint,
        String container,
        String prefix,
        @Nullable Secret key,
        @Nullable Secret sas) {
    private static final Pattern URL =
            Pattern.compile("(?is)(?<scheme>abfss?|wasbs?|az|azure|https?)://((?<container>[^/@?]+)@)?(?<host>[^/?]+)"
                    + "(?<path>/[^?]*)?(\\?(?<query>.*))?");
    private static final Pattern PAIRS = Pattern.compile("(?is)(.*;)?\\s*(AccountName|BlobEndpoint)\\s*=.*");
    private static final Pattern HOST = Pattern.compile("[a-z0-9-]+(\\.[a-z0-9]+)?\\.(blob|dfs)\\.(core\\.windows\\.net"
            + "|core\\.usgovcloudapi\\.net|core\\.chinacloudapi\\.cn|storage\\.azure\\.net)");
    private static final Pattern EMULATOR = Pattern.compile("(127\\.0\\.0\\.1|localhost):\\d{1,5}");
    private static final Pattern ENDPOINT = Pattern.compile("https?://(?<host>[\\w.-]+(:\\d{1,5})?)(/(?<path>\\w+))?");

    static boolean isOne(String connection) {
        return URL.matcher(connection).matches() || PAIRS.matcher(connection).matches();
    }

    static AzureAddress of(String connection, DestinationSettings settings) {
        Matcher url = URL.matcher(connection);
        Optional<String> apart = Storages.option(settings, CONNECTION_STRING);
        if (!url.matches() && apart.isPresent()) {
            throw SyncException.config(
                    "destination.connection is a connection string, and so is connection_string.",
                    "Make connection the container's address.");
        }
        Map<String, String> pairs = (url.matches() ? apart : Optional.of(connection))
                .map(AzureAddress::pairs)
                .orElse(Map.of());
        Place named = url.matches() ? Place.of(url) : new Place(null, "");
        String endpoint = endpoint(named.endpoint(), pairs);
        String[] path = Storages.prefix(named.path(), settings).split("/", 2);
        if (!path[0].matches("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*")) {
            throw SyncException.config(
                    "The destination names no container, or one that Azure does not allow.",
                    "Name it in connection or, beside a connection string, in dataset_name: 3 to 63 lower-case letters,"
                            + " digits and single dashes.");
        }
        Optional<String> query = url.matches() ? Optional.ofNullable(url.group("query")) : Optional.empty();
        Optional<String> key = Storages.option(settings, ACCOUNT_KEY);
        Optional<String> sas = Storages.option(settings, SAS_TOKEN);
        Optional<String> pairedKey = Optional.ofNullable(pairs.get("AccountKey"));
        Optional<String> pairedSas = Optional.ofNullable(pairs.get("SharedAccessSignature"));
        if (Stream.of(query, key, sas, pairedKey, pairedSas)
                        .filter(Optional::isPresent)
                        .count()
                > 1) {
            throw SyncException.config("The destination has more than one key or SAS.", "Keep one of them.");
        }
        AzureAddress address = new AzureAddress(
                pairs.getOrDefault("AccountName", accountOf(endpoint)),
                endpoint,
                path[0],
                path[1],
                key.or(() -> pairedKey).map(AzureAddress::key).orElse(null),
                sas.or(() -> query).or(() -> pairedSas).map(AzureAddress::sas).orElse(null));
        address.checkExposure();
        return address;
    }

    String uri() {
        String host = hostOf(endpoint);
        return "abfss://" + container + "@"
                + (HOST.matcher(host).matches() || host.endsWith(".fabric.microsoft.com")
                        ? host.replace(".blob.", ".dfs.")
                        : account + ".dfs.core.windows.net");
    }

    /** An Entra ID token opens every account that its owner may, and a SAS travels as it is. */
    private void checkExposure() {
        String host = hostOf(endpoint);
        boolean safe = endpoint.startsWith("https://")
                && (sas != null || HOST.matcher(host).matches());
        if (key == null && !safe && !EMULATOR.matcher(host).matches()) {
            throw SyncException.config(
                    "A SAS is sent only over https, and an Entra ID token only to Azure's own hosts.",
                    "Use the account's https:// address, or its key.");
        }
    }

    /** @param path starting with the container */
    private record Place(@Nullable String endpoint, String path) {
        static Place of(Matcher url) {
            String scheme = url.group("scheme").toLowerCase(Locale.ROOT);
            String host = url.group("host").toLowerCase(Locale.ROOT);
            String path = Objects.requireNonNullElse(url.group("path"), "");
            String container = url.group("container");
            boolean web = scheme.startsWith("http");
            if (HOST.matcher(host).matches() && web == (container == null)) {
                return new Place(
                        "https://" + host.replace(".dfs.", ".blob."),
                        web ? ServerPaths.decode(path) : container + path);
            }
            if (container == null && web && EMULATOR.matcher(host).matches() && path.matches("/\\w+(/.*)?")) {
                String[] parts = (ServerPaths.decode(path) + "/").split("/", 3);
                return new Place(scheme + "://" + host + "/" + parts[1], parts[2]);
            }
            if (container == null && !web && !host.contains(".")) {
                return new Place(null, host + path);
            }
            throw Storages.badConnection("is not the address of an Azure storage container");
        }
    }

    private static String endpoint(@Nullable String named, Map<String, String> pairs) {
        String account = pairs.get("AccountName");
        String paired = pairs.get("BlobEndpoint");
        if (paired == null && account != null) {
            paired = "https://" + account + ".blob." + pairs.getOrDefault("EndpointSuffix", "core.windows.net");
        }
        if (paired == null) {
            if (named == null) {
                throw Storages.badConnection("names no storage account, and there is no connection_string that does");
            }
            return named;
        }
        paired = paired.replaceFirst("/$", "");
        if (!ENDPOINT.matcher(paired).matches()) {
            throw badPairs();
        }
        if (named != null && !accountOf(named).equals(account == null ? accountOf(paired) : account)) {
            throw SyncException.config(
                    "destination.connection and connection_string name different storage accounts.",
                    "Use the connection string of the account that holds the container.");
        }
        return paired;
    }

    private static Map<String, String> pairs(String text) {
        if (!PAIRS.matcher(text).matches()) {
            throw badPairs();
        }
        Map<String, String> pairs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : text.split(";")) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                pairs.put(parts[0].strip(), parts[1].strip());
            }
        }
        return pairs;
    }

    /** An emulator has its accounts in the path. */
    private static String accountOf(String endpoint) {
        String[] parts = endpoint.split("/");
        return parts.length > 3 ? parts[3] : parts[2].split("\\.", 2)[0];
    }

    private static String hostOf(String endpoint) {
        return endpoint.split("/")[2];
    }

    private static Secret key(String text) {
        try {
            if (Base64.getDecoder().decode(text).length > 0) {
                return new Secret(text);
            }
        } catch (IllegalArgumentException malformed) {
            // Refused below, without the text.
        }
        throw SyncException.config(
                "The storage account's key is not Base64.", "Copy it again from the account's Access keys page.");
    }

    private static Secret sas(String text) {
        String query = text.substring(text.indexOf('?') + 1);
        if (!query.matches("(.*&)?sig=.+") || !query.matches("[\\w%&=:.,+/~-]+")) {
            throw SyncException.config(
                    "The SAS has no sig=, or holds a character that none has.", "Copy the whole SAS token again.");
        }
        return new Secret(query);
    }

    private static SyncException badPairs() {
        return SyncException.config(
                "The connection string has no usable AccountName or BlobEndpoint.",
                "Copy it again from the account's Access keys page.");
    }
}
