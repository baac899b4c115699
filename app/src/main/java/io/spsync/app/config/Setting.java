package io.spsync.app.config;

import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** One value in the file. A scalar is the text that was typed, until its key asks for something else. */
final class Setting {
    private final ConfigFile origin;
    private final String name;
    private final int line;
    private final Node node;

    Setting(ConfigFile origin, String name, Node node) {
        this(origin, name, YamlText.line(node.getStartMark()), node);
    }

    private Setting(ConfigFile origin, String name, int line, Node node) {
        origin.countValue(line);
        this.origin = origin;
        this.name = name;
        this.line = line;
        this.node = node;
    }

    String name() {
        return name;
    }

    int line() {
        return line;
    }

    boolean isScalar() {
        return node instanceof ScalarNode;
    }

    SyncException error(String problem, String remedy) {
        return origin.error(line, problem, remedy);
    }

    /** For messages: as it stands in the file, so that what the environment holds is never shown. */
    String typed() {
        return "'" + (node instanceof ScalarNode scalar ? scalar.getValue() : "") + "'";
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error(
                    "Expected one value for " + name + ".",
                    "If the value holds `: ` or starts with [ or {, put it in single quotes.");
        }
        if (isBlank()) {
            throw error(
                    "There is no value for " + name + ".",
                    "Give one, in single quotes if it starts with # or &, or remove the line.");
        }
        return origin.expand(scalar.getValue(), line);
    }

    Path path() {
        try {
            return origin.folder().resolve(text());
        } catch (InvalidPathException e) {
            throw error("The value of " + name + " is not a path.", "Give the path of a file.");
        }
    }

    boolean flag() {
        return switch (word()) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw error(name + " cannot be " + typed() + ".", "Write true or false.");
        };
    }

    int positiveNumber() {
        String word = word();
        if (!word.matches("0*[1-9][0-9]{0,8}")) {
            throw error(
                    name + " cannot be " + typed() + ".", "Write a whole number above 0 in digits alone, like 1000.");
        }
        return Integer.parseInt(word);
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        List<String> words = words(type);
        return type.getEnumConstants()[words.indexOf(choice(words))];
    }

    static List<String> words(Class<? extends Enum<?>> type) {
        List<String> words = new ArrayList<>();
        for (Enum<?> constant : type.getEnumConstants()) {
            words.add(constant.name().toLowerCase(Locale.ROOT));
        }
        return words;
    }

    String choice(List<String> names) {
        String word = word();
        if (!names.contains(word)) {
            throw error(name + " cannot be " + typed() + ".", Nearest.advice(word, names));
        }
        return word;
    }

    String word() {
        return text().strip().toLowerCase(Locale.ROOT);
    }

    /** A lone value counts as a list of one. */
    List<Setting> entries() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(entry -> new Setting(origin, "an entry of " + name, entry))
                    .toList();
        }
        if (!isScalar()) {
            throw error("Expected a list for " + name + ".", "Start each entry with `- `.");
        }
        if (node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().contains(",")) {
            throw error(
                    "The value of " + name + " could be one name or several.",
                    "Write [A, B] for several, or put single quotes around one name that holds a comma.");
        }
        return isBlank() ? List.of() : List.of(this);
    }

    /** For keys whose absence means everything, which is not what someone who emptied the list wants. */
    List<Setting> someEntries(String remedy) {
        List<Setting> entries = entries();
        if (entries.isEmpty()) {
            throw error("`" + name + "` is empty.", remedy);
        }
        return entries;
    }

    List<String> texts() {
        return entries().stream().map(Setting::text).toList();
    }

    Section section() {
        Map<String, Setting> settings = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple pair : mapping.getValue()) {
                int keyLine = YamlText.line(pair.getKeyNode().getStartMark());
                if (!(pair.getKeyNode() instanceof ScalarNode key)) {
                    throw origin.error(keyLine, "A key must be a plain word.", "Write `key: value`.");
                }
                Setting setting = new Setting(origin, key.getValue(), keyLine, pair.getValueNode());
                Setting earlier = settings.putIfAbsent(key.getValue(), setting);
                if (earlier != null) {
                    throw setting.error(
                            "This key is already given on line " + earlier.line + ".",
                            "Keep one of the two. If it starts a new entry of a list, put `- ` before it.");
                }
            }
        } else if (!isBlank()) {
            throw error(
                    "Expected `key: value` lines for " + name + ".",
                    "Put each on its own indented line, with a space after the colon and no `- ` before it.");
        }
        return new Section(this, settings);
    }

    private boolean isBlank() {
        return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
    }
}
