package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.app.config.DestinationChoice;
import io.spsync.app.desktop.store.Settings;
import io.spsync.core.destination.DestinationFactory.Option;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Turns a config file into a draft's choices that continue the same copy. The file is only read. */
final class OpenedFile {
    private final Path file;
    private final Map<String, String> secrets;

    private OpenedFile(Path file, Map<String, String> values) {
        this.file = file;
        this.secrets = new HashMap<>(values);
    }

    /** @param values of every variable that the file names */
    static Choices choices(Path file, Settings content, Map<String, String> values) {
        return new OpenedFile(file, values).choices(content, ConfigReader.read(file, values));
    }

    private Choices choices(Settings content, Config config) {
        String name = config.replication().name();
        DestinationChoice destination = config.destination().get();
        Settings settings = content.with("name", name)
                .with(
                        "auth",
                        portable(content.section("auth"), Method.in(content).form(), "SPSYNC_"))
                .with("destination", store(content.section("destination"), destination, "SPSYNC_DESTINATION_"))
                .with(
                        "embedding",
                        portable(
                                content.section("embedding"),
                                Vectors.in(content).form(),
                                "SPSYNC_EMBEDDING_"));
        if (destination.state() != null) {
            settings = settings.with("state", store(content.section("state"), destination.state(), "SPSYNC_STATE_"));
        }
        settings = hidden(settings, "mask_key", "SPSYNC_MASK_KEY");
        if (content.has("notify")) {
            Settings notify = content.entries("notify", "url").get(0);
            settings = settings.with("notify", hidden(notify, "url", "SPSYNC_NOTIFY_URL"));
        }
        String title =
                content.has("name") ? name : String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        return new Choices(title, settings, Map.copyOf(secrets), Settings.NONE);
    }

    /** The reader knows the defaults, such as the SQLite file beside the config. */
    private Settings store(Settings given, DestinationChoice read, String prefix) {
        Settings whole = given.with("kind", read.factory().kind());
        if (!given.has(Option.CONNECTION)) {
            whole = whole.with(Option.CONNECTION, read.options().getOrDefault(Option.CONNECTION, ""));
        }
        return portable(whole, Kind.find(read.factory().kind()).orElseThrow().form(), prefix);
    }

    /** With paths in full, and with secrets where the app keeps them. */
    private Settings portable(Settings section, Form form, String prefix) {
        Settings result = section;
        for (Field field : form.fields()) {
            String value = section.text(field.key(), secrets).strip();
            if (field.isSecret(value) || Form.exposesSecret(field, value)) {
                String variable = prefix + field.key().toUpperCase(Locale.ROOT);
                String inFull = withPathsInFull(field, value);
                result = inFull.equals(value)
                        ? hidden(result, field.key(), variable)
                        : kept(result, field.key(), variable, inFull);
            } else if (field.type() == Field.Type.PATH && !value.isEmpty()) {
                result = result.with(field.key(), Form.absolute(file.resolveSibling(""), value));
            }
        }
        return result;
    }

    private String withPathsInFull(Field field, String secret) {
        Path folder = file.resolveSibling("");
        return switch (field.key()) {
            case Option.CONNECTION -> ConnectionPaths.inFull(secret, folder);
            case "credentials" ->
                ConnectionPaths.isBelow(folder, secret) ? folder.resolve(secret).toString() : secret;
            default -> secret;
        };
    }

    private Settings hidden(Settings section, String key, String usualVariable) {
        if (!section.has(key)
                || section.variables(key).stream()
                        .anyMatch(name -> section.text(key).equals("${" + name + "}"))) {
            return section;
        }
        return kept(section, key, usualVariable, section.text(key, secrets));
    }

    private Settings kept(Settings section, String key, String usualVariable, String secret) {
        String variable = usualVariable;
        for (int number = 2; secrets.containsKey(variable); number++) {
            variable = usualVariable + "_" + number;
        }
        secrets.put(variable, secret);
        return section.withVariable(key, variable);
    }
}
