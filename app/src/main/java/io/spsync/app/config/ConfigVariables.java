package io.spsync.app.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The environment variables that a config names. */
public final class ConfigVariables {
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");
    private static final Set<String> ONLY_FOR_RUNS = Set.of("auth", "notify", "mask_key");

    private ConfigVariables() {}

    /** Those that reading the copy needs, of a file that has been read without a fault. */
    public static List<String> toRead(Path file) {
        ConfigFile origin = new ConfigFile(file, Map.of());
        return in(YamlText.parse(origin, YamlText.read(origin)), ONLY_FOR_RUNS)
                .distinct()
                .toList();
    }

    private static Stream<String> in(Node node, Set<String> skipped) {
        if (node instanceof ScalarNode scalar) {
            return VARIABLE.matcher(scalar.getValue()).results().map(found -> found.group(1));
        }
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().flatMap(entry -> in(entry, Set.of()));
        }
        return ((MappingNode) node)
                .getValue().stream()
                        .filter(entry ->
                                !(entry.getKeyNode() instanceof ScalarNode key && skipped.contains(key.getValue())))
                        .flatMap(entry -> in(entry.getValueNode(), Set.of()));
    }
}
