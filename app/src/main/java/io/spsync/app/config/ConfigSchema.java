package io.spsync.app.config;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.DestinationFactory;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The config's JSON Schema: the keys that the readers declare, and those of the installed destinations. */
public final class ConfigSchema {
    public static final String FILE = "replication.schema.json";

    private static final String OR_VARIABLE = "|\\$\\{";

    private ConfigSchema() {}

    public static String json() {
        ObjectNode schema = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "SPSync replication");
        describe(schema, ConfigReader.KEYS.mapping());
        schema.putArray("required").add("auth").add("sites");
        ObjectNode definitions = schema.putObject("definitions");
        types(definitions.putObject("text"), "string", "number", "boolean");
        types(
                definitions.putObject("number").put("minimum", 1).put("pattern", "^[0-9]+$" + OR_VARIABLE),
                "integer",
                "string");
        ArrayNode flag = definitions.putObject("flag").putArray("anyOf");
        flag.addObject().put("type", "boolean");
        flag.addObject()
                .put("type", "string")
                .put("pattern", anyCase(List.of("true", "false", "yes", "no", "on", "off")) + OR_VARIABLE);
        describeDestinations(definitions.putObject("destination"));
        return schema.toPrettyString() + "\n";
    }

    private static void describe(ObjectNode schema, Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            choice(schema, choice.words());
        } else if (shape instanceof Shape.ListOf list) {
            types(schema, "array", "string", "number", "null");
            describe(schema.putObject("items"), list.entry());
        } else if (shape instanceof Shape.Mapping mapping) {
            if (mapping.shorthand()) {
                types(schema, "object", "string", "number");
            } else {
                types(schema, "object", "null");
            }
            ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
            for (Key<?> key : mapping.keys()) {
                ObjectNode property = properties.putObject(key.name());
                if (!key.meaning().isEmpty()) {
                    property.put("description", key.meaning());
                }
                describe(property, key.shape());
            }
        } else if (shape == Shape.Basic.PAIRS) {
            types(schema, "object", "null");
        } else {
            schema.put("$ref", "#/definitions/" + shape.toString().toLowerCase(Locale.ROOT));
        }
    }

    private static void types(ObjectNode schema, String... types) {
        List.of(types).forEach(schema.putArray("type")::add);
    }

    /** One of the words in any case, or a variable. The plain list is what an editor offers. */
    private static void choice(ObjectNode schema, List<String> words) {
        ArrayNode either = schema.putArray("anyOf");
        words.forEach(either.addObject().putArray("enum")::add);
        either.addObject().put("type", "string").put("pattern", anyCase(words) + OR_VARIABLE);
    }

    /** JSON Schema's patterns have no flag for it. */
    private static String anyCase(List<String> words) {
        return "^("
                + Pattern.compile("[a-z]")
                        .matcher(String.join("|", words))
                        .replaceAll(
                                letter -> "[" + letter.group() + letter.group().toUpperCase(Locale.ROOT) + "]")
                + ")$";
    }

    private static void describeDestinations(ObjectNode destination) {
        List<DestinationFactory> kinds = DestinationFactory.installed().stream()
                .sorted(Comparator.comparing(DestinationFactory::kind))
                .toList();
        destination.put("type", "object").putArray("required").add("kind");
        choice(
                destination.putObject("properties").putObject("kind"),
                kinds.stream().map(DestinationFactory::kind).toList());
        ArrayNode cases = destination.putArray("allOf");
        for (DestinationFactory kind : kinds) {
            ObjectNode when = cases.addObject();
            when.putObject("if").putArray("required").add("kind");
            when.withObject("/if/properties/kind").put("pattern", anyCase(List.of(kind.kind())));
            ObjectNode then = when.putObject("then").put("additionalProperties", false);
            ObjectNode properties = then.putObject("properties").put("kind", true);
            ArrayNode required = then.putArray("required");
            for (DestinationFactory.Option option : kind.options()) {
                properties
                        .putObject(option.key())
                        .put("description", option.help())
                        .put("$ref", "#/definitions/text");
                if (option.required()) {
                    required.add(option.key());
                }
            }
        }
    }
}
