package io.spsync.app.desktop.store;

import io.spsync.core.destination.DestinationFactory;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Writes a saved replication as a config file. The app runs this very text, so an export cannot differ from it. */
final class SavedYaml {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}/](?:[\\p{L}\\p{N}_./-]|:(?=[/\\d]))*");
    private static final Set<String> TOP_LEVEL = Set.of("cloud", "graph_url");

    private final StringBuilder text = new StringBuilder();

    private SavedYaml() {}

    /** @param copies the folder for the state of a kind that cannot hold its own */
    static String of(SavedReplication saved, Supplier<SavedReplication.Part> sampleSignIn, Path copies) {
        SavedYaml yaml = new SavedYaml();
        yaml.comments(saved);
        yaml.pair("name", saved.id());
        yaml.signIn(saved.isSample() ? sampleSignIn.get() : saved.signIn());
        yaml.line("sites:");
        saved.sites().forEach(yaml::site);
        yaml.line("destination:");
        yaml.part("kind", saved.destination(), Set.of());
        if (keepsStateApart(saved.destination().kind())) {
            yaml.line("state:");
            yaml.pair("  kind", "sqlite");
            yaml.pair("  connection", copies.resolve(saved.id() + ".state.db").toString());
        }
        yaml.line("deletes: soft");
        yaml.line("create_reporting_views: " + saved.views());
        yaml.pair("schedule", saved.schedule());
        return yaml.text.toString();
    }

    private static boolean keepsStateApart(String kind) {
        return DestinationFactory.installed().stream()
                .anyMatch(factory -> factory.kind().equals(kind)
                        && factory.capabilities().upkeep().stateApart());
    }

    private void comments(SavedReplication saved) {
        line("# " + saved.title().replaceAll("\\R", " ") + ", from the SPSync app.");
        if (!saved.variables().isEmpty()) {
            line("# Before running it, set in the environment: " + String.join(", ", saved.variables()));
        }
        if (saved.isSample()) {
            line("# It reads the sample tenant, which answers while `spsync app` is running.");
        }
    }

    private void signIn(SavedReplication.Part signIn) {
        line("auth:");
        part("method", signIn, TOP_LEVEL);
        TOP_LEVEL.stream().sorted().forEach(key -> pair(key, signIn.values().getOrDefault(key, "")));
    }

    private void part(String kindKey, SavedReplication.Part part, Set<String> elsewhere) {
        pair("  " + kindKey, part.kind());
        part.values().forEach((key, value) -> pair("  " + key, elsewhere.contains(key) ? "" : value));
        part.secrets().forEach((key, variable) -> line("  " + key + ": ${" + variable + "}"));
    }

    private void site(SavedReplication.SiteChoice site) {
        pair(SavedReplication.SiteChoice.isId(site.address()) ? "  - id" : "  - url", site.address());
        pair("    prefix", site.prefix());
        pair("    time_zone", site.zone());
        if (!site.lists().isEmpty()) {
            line("    lists:");
        }
        for (SavedReplication.ListChoice list : site.lists()) {
            if (list.excludeColumns().isEmpty()) {
                line("      - " + scalar(list.name()));
            } else {
                pair("      - name", list.name());
                line("        exclude_columns:");
                list.excludeColumns().forEach(column -> line("          - " + scalar(column)));
            }
        }
    }

    private void pair(String key, String value) {
        if (!value.isEmpty()) {
            line(key + ": " + scalar(value));
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private static String scalar(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : "'" + value.replaceAll("\\R", " ").replace("'", "''").replace("${", "$${") + "'";
    }
}
