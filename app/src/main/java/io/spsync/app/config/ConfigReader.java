package io.spsync.app.config;

import io.spsync.app.schedule.Schedule;
import io.spsync.core.Cloud;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns a config file into a {@link Config}, or fails with the file, the line and the remedy. */
public final class ConfigReader {
    private static final List<String> KEYS = List.of(
            "name",
            "auth",
            "cloud",
            "graph_url",
            "sites",
            "defaults",
            "destination",
            "deletes",
            "max_units_per_minute",
            "create_reporting_views",
            "schedule",
            "recheck_every",
            "max_units_per_day",
            "stale_after",
            "notify",
            "embedding",
            "state");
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
                .allow(KEYS);

        Supplier<DestinationFactory> kind = neededLater(() -> DestinationReader.factory(top.find("destination")));

        Optional<URI> graphUrl = top.find("graph_url").map(ConfigReader::graphUrl);
        SitesReader sites = new SitesReader(graphUrl.isPresent());
        Replication replication = new Replication(
                top.find("name").map(Setting::text).orElse("default"),
                sites.read(top.require("sites", "Add `sites:` with the URL of each site below it.")),
                top.find("defaults").map(ListsReader::defaults).orElse(ListSettings.NONE),
                top.find("deletes")
                        .map(setting -> deletes(setting, environment))
                        .orElse(Replication.Deletes.SOFT),
                top.find("create_reporting_views")
                        .map(setting -> views(setting, kind))
                        .orElse(false));
        Cloud cloud =
                top.find("cloud").map(setting -> setting.choice(Cloud.class)).orElseGet(sites::suggestedCloud);
        Setting auth = top.require("auth", "Add `auth:` with a `method`; docs/app-registration.md shows each one.");
        Optional<EmbeddingReader> embedding = top.find("embedding").map(setting -> new EmbeddingReader(setting, kind));
        return new Config(
                replication
                        .from(source)
                        .with(embedding.map(EmbeddingReader::rule).orElse(null)),
                neededLater(() -> AuthReader.read(auth)),
                () -> AuthReader.identity(auth),
                cloud,
                graphUrl.orElseGet(() -> cloud.graph().resolve(VERSION_PATH)),
                kind,
                neededLater(() -> DestinationReader.read(
                        top.find("destination"), top.find("state"), origin, inAzureJob(environment))),
                neededLater(() -> embedding.map(EmbeddingReader::settings)),
                neededLater(() -> top.find("notify").map(NotifyReader::read)),
                WatchSettings.read(top),
                top.find("schedule").map(ConfigReader::schedule).orElse(null),
                top.find("max_units_per_minute").map(Setting::positiveNumber).orElse(null));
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
