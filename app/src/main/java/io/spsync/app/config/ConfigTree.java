package io.spsync.app.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A config file's content with every scalar as it was typed, so that no variable is expanded. */
public final class ConfigTree {
    /** A variable, with its name as the group, or the escape that stands for its opening. */
    public static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{([A-Za-z_]\\w*)}");

    /** An alias may point at what holds it. */
    private static final int MAX_DEPTH = 20;

    private ConfigTree() {}

    /** It checks only the syntax. {@link ConfigReader} judges the rest. */
    public static ObjectNode read(Path file) {
        ConfigFile origin = new ConfigFile(file, Map.of());
        if (tree(origin, YamlText.parse(origin, YamlText.read(origin)), 0) instanceof ObjectNode top) {
            return top;
        }
        throw origin.error("The file does not describe a replication.", "Check that it is the right file.");
    }

    /** The environment variables that are named in a value, at any depth. */
    public static List<String> variables(JsonNode node) {
        Stream<String> own =
                VARIABLE.matcher(node.asText()).results().flatMap(found -> Stream.ofNullable(found.group(1)));
        Stream<String> nested =
                StreamSupport.stream(node.spliterator(), false).flatMap(child -> variables(child).stream());
        return Stream.concat(own, nested).distinct().toList();
    }

    private static JsonNode tree(ConfigFile origin, Node node, int depth) {
        int line = YamlText.line(node.getStartMark());
        origin.countValue(line);
        if (depth > MAX_DEPTH) {
            throw origin.error(line, "The file nests more than 20 levels deep.", "Check its aliases.");
        } else if (node instanceof ScalarNode scalar) {
            return TextNode.valueOf(scalar.getValue());
        } else if (node instanceof SequenceNode list) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(list.getValue().stream()
                            .map(entry -> tree(origin, entry, depth + 1))
                            .toList());
        }
        ObjectNode mapping = JsonNodeFactory.instance.objectNode();
        ((MappingNode) node)
                .getValue()
                .forEach(pair -> mapping.set(
                        tree(origin, pair.getKeyNode(), depth + 1).asText(),
                        tree(origin, pair.getValueNode(), depth + 1)));
        return mapping;
    }
}
