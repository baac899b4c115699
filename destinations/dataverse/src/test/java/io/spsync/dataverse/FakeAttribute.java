package io.spsync.dataverse;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.spsync.testkit.http.Strict;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column: the rules for its definition, and for its values. */
record FakeAttribute(String name, String kind, ObjectNode definition) {
    static final String NAMESPACE = "Microsoft.Dynamics.CRM.";

    private static final Map<String, List<String>> PROPERTIES = Map.of(
            "String", List.of("MaxLength", "FormatName", "IsPrimaryName"),
            "Memo", List.of("MaxLength", "Format"),
            "Integer", List.of("Format", "MinValue", "MaxValue"),
            "BigInt", List.of(),
            "Decimal", List.of("Precision", "MinValue", "MaxValue"),
            "Boolean", List.of("OptionSet"),
            "DateTime", List.of("Format", "DateTimeBehavior"));
    private static final List<String> COMMON =
            List.of("@odata.type", "SchemaName", "DisplayName", "RequiredLevel", "AttributeType", "AttributeTypeName");
    private static final Instant EARLIEST = Instant.parse("1753-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-30T23:59:59Z");

    static FakeAttribute defined(JsonNode given) {
        String type = Strict.text(given, "@odata.type");
        assertThat(type).startsWith(NAMESPACE).endsWith("AttributeMetadata");
        String kind = type.substring(NAMESPACE.length()).replace("AttributeMetadata", "");
        Strict.only(
                given,
                Stream.concat(COMMON.stream(), requireNonNull(PROPERTIES.get(kind), kind).stream())
                        .toArray(String[]::new));
        assertThat(given.path("AttributeType").asText()).isEqualTo(kind);
        assertThat(given.at("/AttributeTypeName/Value").asText()).isEqualTo(kind + "Type");
        checkLabel(given.path("DisplayName"));
        switch (kind) {
            case "String" -> assertThat(given.path("MaxLength").asInt()).isBetween(1, 4000);
            case "Memo" -> assertThat(given.path("MaxLength").asInt()).isBetween(1, 1_048_576);
            case "Integer" ->
                assertThat(List.of(given.path("MinValue"), given.path("MaxValue")))
                        .allMatch(JsonNode::isInt);
            case "Decimal" -> {
                assertThat(given.path("Precision").asInt(-1)).isBetween(0, 10);
                assertThat(List.of(given.path("MinValue"), given.path("MaxValue")))
                        .allMatch(bound -> bound.isNumber() && Math.abs(bound.asDouble()) <= 1e11);
            }
            case "Boolean" -> {
                checkLabel(given.at("/OptionSet/TrueOption/Label"));
                checkLabel(given.at("/OptionSet/FalseOption/Label"));
            }
            case "DateTime" ->
                assertThat(given.path("Format").asText() + " "
                                + given.at("/DateTimeBehavior/Value").asText())
                        .isIn(
                                "DateOnly DateOnly",
                                "DateOnly UserLocal",
                                "DateAndTime UserLocal",
                                "DateAndTime TimeZoneIndependent");
            default -> {}
        }
        String name = logicalName(given);
        ObjectNode definition = given.deepCopy();
        return new FakeAttribute(
                name,
                kind,
                definition
                        .put("LogicalName", name)
                        .put("IsValidForUpdate", true)
                        .putNull("AttributeOf"));
    }

    /** One that the service adds by itself. */
    static FakeAttribute system(String name, String kind, @Nullable String of) {
        return new FakeAttribute(
                name,
                kind,
                Strict.object()
                        .put("LogicalName", name)
                        .put("AttributeType", kind)
                        .put("IsValidForUpdate", false)
                        .put("AttributeOf", of));
    }

    static String logicalName(JsonNode given) {
        String name = Strict.text(given, "SchemaName");
        Refusal.unless(
                name.startsWith(FakeEnvironment.PREFIX + "_"), "0x8004431a", name + " lacks the publisher's prefix.");
        Refusal.unless(name.matches("\\w{1,50}"), Refusal.INVALID, name + " is no schema name.");
        return name.toLowerCase(Locale.ROOT);
    }

    static void checkLabel(JsonNode label) {
        assertThat(label.at("/LocalizedLabels/0/Label").asText()).isNotBlank();
        assertThat(label.at("/LocalizedLabels/0/LanguageCode").asInt()).isEqualTo(FakeEnvironment.LANGUAGE);
    }

    /** The value as it is kept. */
    JsonNode accept(JsonNode value) {
        if (value.isNull()) {
            return value;
        }
        boolean typed = switch (kind) {
            case "String", "Memo", "DateTime" -> value.isTextual();
            case "Integer" -> value.isInt();
            case "BigInt" -> value.isInt() || value.isLong();
            case "Decimal" -> value.isNumber();
            case "Boolean" -> value.isBoolean();
            default -> false;
        };
        Refusal.unless(typed, Refusal.BAD_PAYLOAD, "A value has the wrong type.");
        return switch (kind) {
            case "String", "Memo" -> text(value);
            case "Decimal" -> decimal(value.decimalValue());
            case "DateTime" -> moment(value.asText());
            default -> value;
        };
    }

    private JsonNode text(JsonNode value) {
        Refusal.unless(
                value.asText().length() <= definition.path("MaxLength").asInt(), "0x80044331", name + " is too long.");
        return value.asText().isEmpty() ? NullNode.instance : value;
    }

    private JsonNode decimal(BigDecimal number) {
        Refusal.unless(
                number.compareTo(definition.path("MinValue").decimalValue()) >= 0
                        && number.compareTo(definition.path("MaxValue").decimalValue()) <= 0,
                "0x80044330",
                name + " is outside its range.");
        BigDecimal kept = number.setScale(definition.path("Precision").asInt(), RoundingMode.HALF_UP);
        return definition.rawValueNode(new RawValue(kept.setScale(10).toPlainString()));
    }

    private JsonNode moment(String text) {
        boolean dayOnly = definition.at("/DateTimeBehavior/Value").asText().equals("DateOnly");
        Instant moment = Instant.parse(dayOnly ? text + "T00:00:00Z" : text).truncatedTo(ChronoUnit.SECONDS);
        Refusal.unless(
                !moment.isBefore(EARLIEST) && !moment.isAfter(LATEST), "0x80040239", name + " is outside the dates.");
        return TextNode.valueOf(dayOnly ? text : moment.toString());
    }
}
