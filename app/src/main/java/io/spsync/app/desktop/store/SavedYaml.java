package io.spsync.app.desktop.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Writes settings as a config file. The app runs this very text, so an export cannot differ from it. */
final class SavedYaml {
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}\\p{N}/](?:[\\p{L}\\p{N}_./-]|:(?=[/\\d]))*|\\$\\{\\w+}");

    /** The other keys follow in their own order. */
    private static final List<String> FIRST =
            List.of("name", "auth", "cloud", "graph_url", "sites", "destination", "state");

    private SavedYaml() {}

    static String of(Settings config) {
        Map<String, JsonNode> ordered = new LinkedHashMap<>();
        Stream.concat(FIRST.stream().filter(config::has), config.keys().stream())
                .forEach(key -> ordered.put(key, config.tree().get(key)));
        return ordered.entrySet().stream().flatMap(SavedYaml::pair).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Stream<String> pair(Map.Entry<String, JsonNode> pair) {
        String key = scalar(pair.getKey()) + ":";
        JsonNode value = pair.getValue();
        if (value.isValueNode()) {
            return Stream.of(key + " " + scalar(value.asText()));
        }
        Stream<String> lines = value.isArray()
                ? StreamSupport.stream(value.spliterator(), false).flatMap(SavedYaml::entry)
                : mapping(value);
        return Stream.concat(Stream.of(key), lines.map(line -> "  " + line));
    }

    private static Stream<String> mapping(JsonNode mapping) {
        return mapping.properties().stream()
                .sorted(Comparator.comparing(pair -> pair.getValue().isContainerNode()))
                .flatMap(SavedYaml::pair);
    }

    private static Stream<String> entry(JsonNode entry) {
        JsonNode value = entry.size() == 1 && entry.has("name") ? entry.get("name") : entry;
        List<String> lines = value.isValueNode()
                ? List.of(scalar(value.asText()))
                : mapping(value).toList();
        return IntStream.range(0, lines.size()).mapToObj(i -> (i == 0 ? "- " : "  ") + lines.get(i));
    }

    private static String scalar(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : "'" + value.replaceAll("\\R", " ").replace("'", "''") + "'";
    }
}
