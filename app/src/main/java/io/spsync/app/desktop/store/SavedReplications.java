package io.spsync.app.desktop.store;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.signin.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The saved replications of one user, and the way from each to its {@link Config}. */
public final class SavedReplications {
    private static final String EXTENSION = ".json";
    private static final int LONGEST_ID = 40;

    /** Windows takes these for devices, whatever their extension. */
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");

    private final Path folder;
    private final SampleTenant sample;

    public SavedReplications(Path userFolder) {
        this.folder = userFolder.toAbsolutePath().resolve("app");
        this.sample = new SampleTenant(folder.resolve("sample.json"));
    }

    public Path folder() {
        return folder;
    }

    /** Where a copy goes that is a file and has no folder of its own. */
    public Path copies() {
        return folder.resolveSibling("copies");
    }

    public SampleTenant sample() {
        return sample;
    }

    public List<String> ids() {
        try (Stream<Path> files = Files.list(folder.resolve("replications"))) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches("[a-z0-9-]+\\.json"))
                    .map(name -> name.substring(0, name.length() - EXTENSION.length()))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException e) {
            throw SyncException.config("Cannot read " + folder + ".", "Set SPSYNC_HOME to a folder of your own.", e);
        }
    }

    /** @param id one of {@link #ids} */
    public SavedReplication read(String id) {
        return file(id).read()
                .filter(saved -> saved.id().equals(id))
                .orElseThrow(() -> new SyncException(
                        ErrorCode.STATE_FORMAT,
                        file(id).path() + " was renamed or copied by hand.",
                        "Give it its own name back, or delete it."));
    }

    /** By id or title, in any case. */
    public SavedReplication find(String name) {
        List<String> ids = ids();
        if (ids.contains(name)) {
            return read(name);
        }
        return ids.stream()
                .flatMap(id -> readable(id).stream())
                .filter(saved ->
                        saved.title().equalsIgnoreCase(name) || saved.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> SyncException.config(
                        "The app has no replication '" + name + "' in " + folder + ".",
                        ids.isEmpty()
                                ? "Make one with `spsync app`."
                                : "Name one of: " + String.join(", ", ids) + "."));
    }

    public String freeId(String title) {
        String words = Normalizer.normalize(title, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String cut = words.substring(0, Math.min(words.length(), LONGEST_ID)).replaceAll("^-|-$", "");
        String stem = cut.isEmpty() ? "sharepoint" : cut;
        List<String> taken = ids();
        String id = stem;
        for (int number = 2; taken.contains(id) || DEVICE.matcher(id).matches(); number++) {
            id = stem + "-" + number;
        }
        return id;
    }

    public void write(SavedReplication saved) {
        // First, so that no agent goes on reading a column that has just been left out.
        if (Files.exists(agentFile(saved.id()))) {
            writeAgentFile(saved);
        }
        file(saved.id()).write(saved);
    }

    /** The config file that an agent's client starts the server with. Once written, it follows every save. */
    public Path agentFile(String id) {
        return folder.resolve("agents").resolve(id + ".yaml");
    }

    public void writeAgentFile(SavedReplication saved) {
        new PrivateFile(agentFile(saved.id())).write(export(saved));
    }

    public void delete(String id) {
        new PrivateFile(agentFile(id)).delete();
        file(id).delete();
    }

    /** The section {@code state}, for a kind of destination that cannot hold its own. */
    public static Settings stateFile(Path copies, String id) {
        return Settings.NONE
                .with("kind", "sqlite")
                .with("connection", copies.resolve(id + ".state.db").toString());
    }

    /** The config file, after the reader has accepted all of it that needs no secret. */
    public String export(SavedReplication saved) {
        String yaml = yaml(saved.settings());
        parse(yaml, Map.of());
        List<String> variables = saved.settings().variables();
        return "# " + saved.title().replaceAll("\\R", " ") + ", from the SPSync app.\n"
                + (variables.isEmpty()
                        ? ""
                        : "# Before running it, set in the environment: " + String.join(", ", variables) + "\n")
                + (saved.isSample() ? "# It reads the sample tenant, which answers while the app is running.\n" : "")
                + yaml;
    }

    /** @param secrets by the variable that stands for each */
    public Config config(Settings settings, Map<String, String> secrets) {
        if (SavedReplication.isSample(settings)) {
            sample.start();
        }
        return parse(yaml(settings), secrets);
    }

    public Config config(Proposal proposal) {
        return config(proposal.replication().settings(), proposal.secrets());
    }

    private String yaml(Settings settings) {
        return SavedYaml.of(SavedReplication.isSample(settings) ? settings.withAll(sample.signIn()) : settings);
    }

    private Config parse(String yaml, Map<String, String> secrets) {
        Path file = copies().resolve("replication.yaml");
        try {
            return ConfigReader.parse(yaml, file, secrets);
        } catch (SyncException invalid) {
            // Nobody has seen that file, so its name and line would only puzzle.
            String problem = invalid.problem()
                    .replaceFirst("^" + Pattern.quote(file.toString()) + "(, line \\d+)?: ", "")
                    .replaceAll(" on line \\d+", "");
            throw new SyncException(invalid.code(), problem, invalid.remedy(), invalid);
        }
    }

    private Optional<SavedReplication> readable(String id) {
        try {
            return Optional.of(read(id));
        } catch (SyncException damaged) {
            return Optional.empty();
        }
    }

    private JsonFile<SavedReplication> file(String id) {
        return new JsonFile<>(
                folder.resolve("replications").resolve(id + EXTENSION),
                SavedReplication.class,
                SavedReplication.FORMAT,
                earlier -> JsonFile.convert(earlier, FormatOne.class).upgraded(copies()));
    }
}
