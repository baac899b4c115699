package io.spsync.app.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.DataType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces the values of items, and anything else that is not recognised. */
record ValueScrubber(NameScrubber names, NumberScrubber numbers) {
    private static final Pattern TYPED = Pattern.compile("(?s)((?:string|float|currency|boolean|datetime);#)(.*)");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#[\\p{Lu}\\d/¡¿_ .]+[!?]|#N/A");
    private static final Pattern LOGIN = Pattern.compile("(?s)[ic]:0.{1,3}\\|.*|[^\\s@]++@[^\\s@]++");

    /** An image is JSON within a string. Strings within strings end here. */
    private static final int MAX_EMBEDDED_LENGTH = 10_000;

    /** Where a value stands. */
    record Place(String item, String column, boolean dateOnly) {
        static final Place ELSEWHERE = new Place("", "", false);

        String name() {
            return item + " " + column;
        }
    }

    JsonNode value(JsonNode value, Place place) {
        return switch (value.getNodeType()) {
            case STRING -> Json.NODES.textNode(text(value.textValue(), place));
            case NUMBER -> Json.NODES.numberNode(numbers.number(value.decimalValue(), place.column()));
            case BOOLEAN -> Json.NODES.booleanNode(numbers.flag(place.name()));
            case ARRAY ->
                Json.NODES
                        .arrayNode()
                        .addAll(value.valueStream()
                                .map(element -> value(element, place))
                                .toList());
            case OBJECT -> object(value, place);
            default -> Json.NODES.nullNode();
        };
    }

    static boolean isItemId(JsonNode value) {
        return value.isValueNode() && value.asText().matches("-1|\\d{1,10}");
    }

    String text(String text, Place place) {
        Matcher typed = TYPED.matcher(text);
        return typed.matches() ? typed.group(1) + untyped(typed.group(2), place) : untyped(text, place);
    }

    private String untyped(String text, Place place) {
        if (text.startsWith("error;#")) {
            return "error;#256";
        } else if (FORMULA_ERROR.matcher(text).matches()) {
            return "#VALUE!";
        } else if (NameScrubber.isGuid(text)) {
            return names.guid(text);
        } else if (LOGIN.matcher(text).matches()) {
            return names.login(text);
        } else if (text.matches("(?i)\\s*https?://[^\\r\\n]{1,2000}")) {
            return names.url(text);
        } else if (text.startsWith("{")
                && text.length() <= MAX_EMBEDDED_LENGTH
                && Json.parse(text.getBytes(UTF_8)) instanceof ObjectNode embedded) {
            return Json.write(object(embedded, place));
        }
        return numbers.flagText(text, place.name())
                .or(() -> numbers.date(text, place.dateOnly()))
                .or(() -> numbers.formatted(text, place.column()))
                .orElseGet(() -> prose(text));
    }

    /** One word for the whole text, or enough of them where its length decides a column's type. */
    private String prose(String text) {
        String word = names.opaque(text);
        return text.length() > DataType.SHORT_TEXT_LENGTH
                ? word + (" " + word).repeat(DataType.SHORT_TEXT_LENGTH / word.length())
                : word;
    }

    private ObjectNode object(JsonNode object, Place place) {
        ObjectNode scrubbed = Json.NODES.objectNode();
        object.forEachEntry((key, value) -> {
            // A term's label may be its number by mistake, which SPSync must still notice.
            boolean id = key.matches("(?i)LookupId|WssId")
                    || (key.equals("Label")
                            && value.asText().equals(object.path("WssId").asText()));
            JsonNode other = id && isItemId(value)
                    ? value
                    : value(value, new Place(place.item(), place.column() + " " + key, false));
            if (key.matches("(?i)latitude|longitude") && other.isNumber()) {
                other = Json.NODES.numberNode(other.decimalValue().movePointLeft(3));
            }
            scrubbed.set(Vocabulary.VALUE_PROPERTIES.has(key) ? key : names.opaque(key), other);
        });
        return scrubbed;
    }
}
