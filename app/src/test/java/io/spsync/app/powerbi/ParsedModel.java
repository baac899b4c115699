package io.spsync.app.powerbi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.OutsideProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A model as Microsoft's parsers of TMDL and Power Query read it. */
record ParsedModel(JsonNode json) {
    static final ObjectMapper JSON = new ObjectMapper();

    /** @param source the rows to run the queries on, or null only to parse them */
    static ParsedModel of(Path definition, Path scratch, @Nullable Object source)
            throws IOException, InterruptedException {
        Path output = scratch.resolve("model.json");
        List<String> command = new ArrayList<>(List.of(
                "node",
                OutsideProgram.TEST_SOURCES.resolve("node/read-project.js").toString(),
                definition.toString(),
                output.toString()));
        if (source != null) {
            JSON.writeValue(scratch.resolve("source.json").toFile(), source);
            command.add("source.json");
        }
        String modules =
                OutsideProgram.installed("powerbi").resolve("node_modules").toString();
        OutsideProgram.run(scratch, Map.of("NODE_PATH", modules, "HOME", scratch.toString()), command)
                .exits(0);
        return new ParsedModel(JSON.readTree(output.toFile()));
    }

    static Stream<JsonNode> each(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }

    static JsonNode named(JsonNode array, String name) {
        return each(array)
                .filter(node -> node.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not among "
                        + each(array).map(node -> node.get("name")).toList()));
    }

    /** The parser gives a text of several lines as an array. */
    static String text(JsonNode node) {
        return node.isArray() ? each(node).map(JsonNode::asText).collect(joining("\n")) : node.asText();
    }

    JsonNode table(String name) {
        return named(json.get("tables"), name);
    }

    JsonNode column(String table, String name) {
        return named(table(table).get("columns"), name);
    }

    List<JsonNode> rows(String table) {
        return each(table(table).get("rows")).toList();
    }

    String query(String table) {
        return text(table(table).at("/partitions/0/source/expression"));
    }

    List<String> relationships(boolean active) {
        return each(json.path("relationships"))
                .filter(link -> link.path("isActive").asBoolean(true) == active)
                .map(link -> "%s[%s] %s %s[%s]"
                        .formatted(
                                link.get("fromTable").asText(),
                                link.get("fromColumn").asText(),
                                link.path("crossFilteringBehavior").asText().equals("bothDirections") ? "<->" : "<-",
                                link.get("toTable").asText(),
                                link.get("toColumn").asText()))
                .toList();
    }
}
