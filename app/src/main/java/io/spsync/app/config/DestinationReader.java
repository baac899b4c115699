package io.spsync.app.config;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DestinationFactory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The {@code destination} and {@code state} sections, whose keys each kind declares for itself. */
final class DestinationReader {
    private static final String DEFAULT_KIND = "sqlite";

    private DestinationReader() {}

    static DestinationFactory factory(Optional<Setting> setting) {
        Map<String, DestinationFactory> installed = new TreeMap<>();
        DestinationFactory.installed().forEach(factory -> installed.put(factory.kind(), factory));
        String kind = setting.map(Setting::section)
                .map(given -> kind(given, List.copyOf(installed.keySet())))
                .orElse(DEFAULT_KIND);
        return requireNonNull(installed.get(kind));
    }

    static DestinationChoice read(
            Optional<Setting> setting, Optional<Setting> state, ConfigFile origin, boolean diskless) {
        DestinationFactory factory = factory(setting);
        DestinationChoice apart = null;
        if (factory.capabilities().upkeep().stateApart()) {
            if (state.isEmpty() && diskless) {
                throw setting.orElseThrow()
                        .error(
                                factory.kind()
                                        + " keeps no state, and the Azure job (SPSYNC_HOST=azure) has no disk for it.",
                                "Add `state:` with the `kind` and `connection` of a database server.");
            }
            apart = state(state, origin);
        } else if (state.isPresent()) {
            throw state.get()
                    .error(
                            "The destination " + factory.kind() + " keeps its own state, beside its rows.",
                            "Remove `state`.");
        }
        return new DestinationChoice(
                factory, options(setting, factory, fileBeside(origin, ".db")), origin.folder(), apart);
    }

    private static DestinationChoice state(Optional<Setting> setting, ConfigFile origin) {
        DestinationFactory factory = factory(setting);
        if (!holdsState(factory)) {
            List<String> able = DestinationFactory.installed().stream()
                    .filter(DestinationReader::holdsState)
                    .map(DestinationFactory::kind)
                    .sorted()
                    .toList();
            throw setting.orElseThrow()
                    .error(
                            factory.kind() + " cannot hold another destination's state.",
                            "Choose a kind from: " + String.join(", ", able) + ".");
        }
        return new DestinationChoice(
                factory, options(setting, factory, fileBeside(origin, ".state.db")), origin.folder(), null);
    }

    /** A lease is renewed and checked by its own store's commits, which the rows would pass by. */
    private static boolean holdsState(DestinationFactory kind) {
        return kind.capabilities().commits().atomic() && kind.capabilities().locking() == Capabilities.Locking.HELD;
    }

    private static Map<String, String> options(
            Optional<Setting> setting, DestinationFactory factory, Path defaultFile) {
        Map<String, String> options = new LinkedHashMap<>();
        if (factory.kind().equals(DEFAULT_KIND)) {
            options.put(DestinationFactory.Option.CONNECTION, defaultFile.toString());
        }
        setting.ifPresent(given -> readOptions(given.section(), factory, options));
        return options;
    }

    private static Path fileBeside(ConfigFile origin, String ending) {
        return origin.folder()
                .resolve(String.valueOf(origin.file().getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "") + ending);
    }

    private static String kind(Section destination, List<String> installed) {
        String remedy = "Choose a kind from: " + String.join(", ", installed) + ".";
        if (destination.find("kind").isEmpty()) {
            destination.allowNames(
                    List.of("kind", DestinationFactory.Option.CONNECTION, DestinationFactory.Option.DATASET_NAME));
        }
        return destination.require("kind", remedy).choice(installed);
    }

    private static void readOptions(Section destination, DestinationFactory factory, Map<String, String> options) {
        List<String> keys = Stream.concat(
                        Stream.of("kind"), factory.options().stream().map(DestinationFactory.Option::key))
                .toList();
        destination.allowNames(keys);
        for (DestinationFactory.Option option : factory.options()) {
            destination
                    .find(option.key())
                    .ifPresent(
                            setting -> options.put(option.key(), setting.text().strip()));
            if (option.required() && !options.containsKey(option.key())) {
                destination.require(option.key(), "Add it. " + option.help());
            }
        }
    }
}
