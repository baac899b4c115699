package io.spsync.app.config;

import io.spsync.app.schedule.Schedule;
import io.spsync.core.Cloud;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.engine.Engine;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns a config file into a {@link Config}, or fails with the file, the line and the remedy. */
public final class ConfigReader {
    static final Keys KEYS = new Keys();

    private static final Key<String> NAME =
            KEYS.text("name", "Tells this replication from others in the same destination.");
    private static final Key<Setting> AUTH =
            KEYS.nested("auth", AuthReader.KEYS.mapping(), "How to sign in. See App registration.");
    private static final Key<Cloud> CLOUD =
            KEYS.choice("cloud", Cloud.class, "`global`, `us_gov`, `us_gov_dod` or `china`.");
    private static final Key<String> GRAPH_URL = KEYS.text(
            "graph_url",
            "Another address for Graph, ending in `/v1.0`. It receives the access token. Plain http is only for loopback.");
    private static final Key<Setting> SITES =
            KEYS.nested("sites", new Shape.ListOf(SitesReader.KEYS.mappingOrValue()), "The sites to copy.");
    private static final Key<Setting> DEFAULTS = KEYS.nested(
            "defaults",
            new Shape.Mapping(ListsReader.defaultKeys(), false),
            "List keys, other than `name` and `table`, for every list.");
    private static final Key<Setting> DESTINATION =
            KEYS.nested("destination", Shape.Basic.DESTINATION, "`replication.yaml` gives `replication.db`.");
    private static final Key<Replication.Deletes> DELETES = KEYS.choice(
            "deletes",
            Replication.Deletes.class,
            "`soft` keeps a deleted item's row and sets `sp_deleted_at`. `hard` removes it, and is refused where `SPSYNC_HOST=azure`. Azure AI Search always removes it.");
    private static final Key<String> PURGE_DELETED_AFTER = KEYS.text(
            "purge_deleted_after",
            "Removes a row for good once it has been marked deleted for this many days, as in `90d`. See Retention.");
    private static final Key<String> MASK_KEY =
            KEYS.text("mask_key", "The secret of the `hash` mask, of at least 32 characters. See Masking.");
    private static final Key<Integer> MAX_UNITS_PER_MINUTE = KEYS.number(
            "max_units_per_minute",
            "Caps the resource units that SPSync spends, to leave quota for other apps. Shards split it.");
    private static final Key<Boolean> CREATE_REPORTING_VIEWS = KEYS.flag(
            "create_reporting_views", "Gives each list a view of its live rows, with people's names. See Reporting.");
    private static final Key<String> SCHEDULE =
            KEYS.text("schedule", "When `watch` polls. See below. `run` uses it only to judge what is stale.");
    static final Key<String> RECHECK_EVERY = KEYS.text(
            "recheck_every",
            "How often `watch` looks for new lists, renamed people, and schema changes in idle lists.");
    static final Key<Integer> MAX_UNITS_PER_DAY =
            KEYS.number("max_units_per_day", "`watch` slows its polls to stay within this. Shards split it.");
    static final Key<String> STALE_AFTER =
            KEYS.text("stale_after", "How long a list may be overdue before it counts as stale.");
    private static final Key<Setting> NOTIFY = KEYS.nested(
            "notify",
            NotifyReader.KEYS.mappingOrValue(),
            "A webhook that hears when a list starts failing, goes stale, forks a column or recovers. See Notify.");
    private static final Key<Setting> EMBEDDING = KEYS.nested(
            "embedding",
            EmbeddingReader.KEYS.mapping(),
            "Gives each item a vector of its text, in a search or vector destination. See Embeddings.");
    private static final Key<Setting> STATE = KEYS.nested(
            "state", Shape.Basic.DESTINATION, "For a destination that keeps no state of its own. See State.");

    static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final String VERSION_PATH = "/v1.0";

    private ConfigReader() {}

    public static Config read(Path file, Map<String, String> environment) {
        ConfigFile origin = new ConfigFile(file, environment);
        return read(
                origin,
                YamlText.read(origin),
                environment,
                file.toAbsolutePath().normalize().toString());
    }

    /** Reads the desktop app's text as if it were that file's. */
    public static Config parse(String text, Path file, Map<String, String> environment) {
        return read(new ConfigFile(file, environment), text, environment, "the desktop app");
    }

    private static Config read(ConfigFile origin, String text, Map<String, String> environment, String source) {
        Section top = new Setting(origin, "the config", YamlText.parse(origin, text))
                .section()
                .allow(KEYS.all());

        Supplier<DestinationFactory> kind = neededLater(() -> DestinationReader.factory(top.find(DESTINATION)));

        Optional<URI> graphUrl = top.find(GRAPH_URL).map(ConfigReader::graphUrl);
        SitesReader sites = new SitesReader(graphUrl.isPresent());
        Replication replication = new Replication(
                top.value(NAME).orElse("default"),
                sites.read(top.require(SITES, "Add `sites:` with the URL of each site below it.")),
                top.find(DEFAULTS).map(ListsReader::defaults).orElse(ListSettings.NONE),
                top.find(DELETES).map(setting -> deletes(setting, environment)).orElse(Replication.Deletes.SOFT),
                top.find(CREATE_REPORTING_VIEWS)
                        .map(setting -> views(setting, kind))
                        .orElse(false));
        Cloud cloud = top.value(CLOUD).orElseGet(sites::suggestedCloud);
        Setting auth = top.require(AUTH, "Add `auth:` with a `method`; docs/app-registration.md shows each one.");
        Optional<EmbeddingReader> embedding = top.find(EMBEDDING).map(setting -> new EmbeddingReader(setting, kind));
        return new Config(
                replication
                        .from(source)
                        .purgingDeletedAfter(top.find(PURGE_DELETED_AFTER)
                                .map(RetentionPeriod::read)
                                .orElse(null))
                        .with(embedding.map(EmbeddingReader::rule).orElse(null)),
                neededLater(() -> AuthReader.read(auth)),
                () -> AuthReader.identity(auth),
                cloud,
                graphUrl.orElseGet(() -> cloud.graph().resolve(VERSION_PATH)),
                kind,
                neededLater(() -> DestinationReader.read(
                        top.find(DESTINATION), top.find(STATE), origin, inAzureJob(environment))),
                neededLater(() -> embedding.map(EmbeddingReader::settings)),
                neededLater(() -> top.find(NOTIFY).map(NotifyReader::read)),
                neededLater(() -> top.find(MASK_KEY).map(ConfigReader::maskKey)),
                WatchSettings.read(top),
                top.find(SCHEDULE).map(ConfigReader::schedule).orElse(null),
                top.value(MAX_UNITS_PER_MINUTE).orElse(null));
    }

    private static <T> Supplier<T> neededLater(Supplier<T> part) {
        try {
            T value = part.get();
            return () -> value;
        } catch (SyncException failure) {
            if (!(failure.getCause() instanceof ConfigFile.UnsetVariable)) {
                throw failure;
            }
            return () -> {
                throw failure;
            };
        }
    }

    /** A line break that a secret store adds to it must not make it another key. */
    private static Secret maskKey(Setting setting) {
        Secret key = new Secret(setting.text().strip());
        try {
            Engine.checkMaskKey(key);
        } catch (SyncException weak) {
            throw setting.error(weak.problem(), weak.remedy());
        }
        return key;
    }

    private static boolean inAzureJob(Map<String, String> environment) {
        return "azure".equalsIgnoreCase(environment.get("SPSYNC_HOST"));
    }

    private static Replication.Deletes deletes(Setting setting, Map<String, String> environment) {
        Replication.Deletes deletes = setting.choice(Replication.Deletes.class);
        if (deletes == Replication.Deletes.HARD && inAzureJob(environment)) {
            throw setting.error(
                    "`deletes: hard` is refused in the Azure job (SPSYNC_HOST=azure).",
                    "Use `deletes: soft`, or run this config from the command line.");
        }
        return deletes;
    }

    private static boolean views(Setting setting, Supplier<DestinationFactory> kind) {
        if (setting.flag() && kind.get().capabilities().reporting() == Capabilities.Reporting.NONE) {
            throw setting.error(
                    "create_reporting_views is true, but the destination "
                            + kind.get().kind() + " has no views.",
                    "Remove the setting, or choose an SQL destination.");
        }
        return setting.flag();
    }

    private static Schedule schedule(Setting setting) {
        String text = setting.text();
        try {
            return Schedule.parse(text);
        } catch (SyncException invalid) {
            throw setting.error(invalid.problem(), invalid.remedy());
        }
    }

    private static URI graphUrl(Setting setting) {
        String text = setting.text().strip().replaceFirst("/+$", "");
        SyncException malformed = setting.error(
                "graph_url is not the address of Microsoft Graph v1.0.",
                "Write it like https://graph.microsoft.com/v1.0, or remove it.");
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw malformed;
        }
        boolean plain = "http".equalsIgnoreCase(url.getScheme());
        if (url.getHost() == null
                || !(plain || "https".equalsIgnoreCase(url.getScheme()))
                || url.getPort() > 65_535
                || url.getRawUserInfo() != null
                || url.getRawQuery() != null
                || url.getRawFragment() != null
                || !(url.getPath().isEmpty() || url.getPath().endsWith(VERSION_PATH))) {
            throw malformed;
        }
        if (plain && !LOOPBACK.matcher(url.getHost()).matches()) {
            throw setting.error(
                    "graph_url uses plain http, which would expose the access token.",
                    "Use https. Plain http is only for localhost.");
        }
        return url.getPath().isEmpty() ? url.resolve(VERSION_PATH) : url;
    }
}
