package io.spsync.dataverse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A standard table: its definition, its one alternate key and its rows. */
final class FakeTable {
    private static final Pattern KEY_PART = Pattern.compile("(\\w+)=('(?:[^']|'')*'|[^,]+)");
    private static final Pattern UNADDRESSABLE = Pattern.compile("'.*[/<>*%&:\\\\?].*'");
    private static final String ETAG = "@odata.etag";

    final String name;
    final String set;
    final String id;

    /** The states that the key's index has still to go through, one at each look. */
    final Deque<String> indexing = new ArrayDeque<>();

    private final Map<String, FakeAttribute> attributes = new LinkedHashMap<>();
    private final NavigableMap<String, ObjectNode> rows = new TreeMap<>();
    private final Map<String, String> idsByKey = new HashMap<>();
    private final Random random = new Random(8);
    private List<String> key = List.of();
    private String keyName = "";
    private String keyStatus = "";
    private long version;

    FakeTable(JsonNode given) {
        Strict.only(
                given,
                "@odata.type",
                "SchemaName",
                "DisplayName",
                "DisplayCollectionName",
                "Description",
                "OwnershipType",
                "IsActivity",
                "HasActivities",
                "HasNotes",
                "Attributes");
        assertThat(Strict.text(given, "@odata.type")).isEqualTo(FakeAttribute.NAMESPACE + "EntityMetadata");
        assertThat(Strict.text(given, "OwnershipType")).isIn("UserOwned", "OrganizationOwned");
        FakeAttribute.checkLabel(given.path("DisplayName"));
        FakeAttribute.checkLabel(given.path("DisplayCollectionName"));
        assertThat(given.path("Attributes"))
                .filteredOn(column -> column.path("IsPrimaryName").asBoolean())
                .hasSize(1);
        name = FakeAttribute.logicalName(given);
        set = name + (name.endsWith("s") ? "es" : "s");
        id = name + "id";
        claim(FakeAttribute.system(id, "Uniqueidentifier", null));
        claim(FakeAttribute.system("createdon", "DateTime", null));
        given.path("Attributes").forEach(this::addAttribute);
    }

    void addAttribute(JsonNode given) {
        FakeAttribute attribute = FakeAttribute.defined(given);
        assertThat(attribute.name())
                .as("a column that the Web API would rename")
                .isNotEqualTo(name);
        claim(attribute);
        if (attribute.kind().equals("Boolean")) {
            claim(FakeAttribute.system(attribute.name() + "name", "Virtual", attribute.name()));
        }
    }

    void deleteAttribute(String attribute) {
        Refusal.unless(!key.contains(attribute), "0x8004f01f", "A key depends on it.");
        if (attributes.remove(attribute) == null) {
            throw new Refusal(404, Refusal.BAD_ADDRESS, "No such attribute.");
        }
        attributes
                .values()
                .removeIf(other ->
                        attribute.equals(other.definition().path("AttributeOf").textValue()));
        rows.values().forEach(row -> row.remove(attribute));
    }

    void addKey(JsonNode given, List<String> states) {
        Strict.only(given, "@odata.type", "SchemaName", "DisplayName", "KeyAttributes");
        FakeAttribute.checkLabel(given.path("DisplayName"));
        Refusal.unless(key.isEmpty(), "0x80060894", "Such a key exists.");
        List<String> parts =
                given.path("KeyAttributes").valueStream().map(JsonNode::asText).toList();
        assertThat(parts)
                .isNotEmpty()
                .allSatisfy(
                        part -> assertThat(attribute(part).kind()).isIn("String", "Integer", "Decimal", "DateTime"));
        assertThat(parts.stream()
                        .mapToInt(part -> 2
                                * attribute(part).definition().path("MaxLength").asInt(4))
                        .sum())
                .isLessThanOrEqualTo(900);
        keyName = FakeAttribute.logicalName(given);
        key = parts;
        indexing.addAll(states);
        rows.forEach((rowId, row) -> idsByKey.put(keyOf(row), rowId));
    }

    void reactivate(String named, List<String> states) {
        assertThat(named + " " + keyStatus).isEqualTo(keyName + " Failed");
        indexing.addAll(states);
    }

    ArrayNode attributeDefinitions() {
        ArrayNode all = Strict.object().arrayNode();
        attributes.values().forEach(attribute -> all.add(attribute.definition().put("ColumnNumber", all.size())));
        return all;
    }

    ArrayNode keyDefinitions() {
        ArrayNode all = Strict.object().arrayNode();
        if (!key.isEmpty()) {
            keyStatus = indexing.isEmpty() ? keyStatus : indexing.remove();
            key.forEach(all.addObject()
                    .put("LogicalName", keyName)
                    .put("EntityKeyIndexStatus", keyStatus)
                    .putArray("KeyAttributes")::add);
        }
        return all;
    }

    /** The first rows after the id, in the order of their ids. */
    List<ObjectNode> query(String select, @Nullable String filter, String after, int limit) {
        List<String> selected = Arrays.stream(select.split(","))
                .map(column -> attribute(column).name())
                .toList();
        Predicate<JsonNode> matches = filter == null ? row -> true : FakeFilter.parse(filter, this::attribute);
        List<ObjectNode> shown = new ArrayList<>();
        for (ObjectNode row : rows.tailMap(after, false).values()) {
            if (matches.test(row)) {
                ObjectNode copy = Strict.object();
                Stream.concat(Stream.of(ETAG, id), selected.stream())
                        .forEach(column -> copy.set(column, row.get(column)));
                shown.add(copy);
                if (shown.size() == limit) {
                    break;
                }
            }
        }
        return shown;
    }

    /** All or none. */
    void upsertMultiple(JsonNode targets) {
        Map<String, ObjectNode> changes = new LinkedHashMap<>();
        assertThat(keyStatus).as("the index of the key that is used").isEqualTo("Active");
        Refusal.unless(!targets.isEmpty(), Refusal.INVALID, "No targets.");
        for (JsonNode target : targets) {
            Refusal.unless(
                    target.path("@odata.type").asText().equals(FakeAttribute.NAMESPACE + name),
                    Refusal.BAD_PAYLOAD,
                    "No type.");
            ObjectNode address = address(Strict.text(target, "@odata.id"));
            ObjectNode values = accepted(((ObjectNode) target).without(List.of("@odata.type", "@odata.id")));
            Refusal.unless(key.stream().noneMatch(values::has), Refusal.INVALID, "A key's column is in the body.");
            Refusal.unless(
                    changes.put(keyOf(address), values.setAll(address)) == null,
                    Refusal.INVALID,
                    "A key stands twice.");
        }
        changes.forEach(
                (rowKey, values) -> store(idsByKey.containsKey(rowKey) ? idsByKey.get(rowKey) : newId(), values));
    }

    void create(JsonNode body) {
        store(newId(), accepted(body));
    }

    void patch(String rowId, JsonNode body, ReceivedRequest asked) {
        checkConditions(rowId, asked.header("If-Match"));
        if (asked.header("If-None-Match").equals("*") && rows.containsKey(rowId)) {
            throw new Refusal(412, "0x80040237", "A record with matching key values already exists.");
        }
        store(UUID.fromString(rowId).toString(), accepted(body));
    }

    void delete(String rowId, String ifMatch) {
        checkConditions(rowId, ifMatch.isEmpty() ? "*" : ifMatch);
        idsByKey.remove(keyOf(rows.remove(rowId)));
    }

    private void checkConditions(String rowId, String ifMatch) {
        ObjectNode row = rows.get(rowId);
        if (!ifMatch.isEmpty() && row == null) {
            throw new Refusal(404, "0x80040217", name + " With Id = " + rowId + " Does Not Exist");
        }
        if (!ifMatch.isEmpty()
                && !ifMatch.equals("*")
                && !ifMatch.equals(row.path(ETAG).asText())) {
            throw new Refusal(412, "0x80060882", "The row's version is another.");
        }
    }

    private ObjectNode address(String text) {
        Refusal.unless(text.startsWith(set + "(") && text.endsWith(")"), Refusal.INVALID, "Another table's address.");
        ObjectNode address = Strict.object();
        Matcher part = KEY_PART.matcher(text.substring(set.length() + 1, text.length() - 1));
        while (part.find()) {
            Refusal.unless(
                    !UNADDRESSABLE.matcher(part.group(2)).matches(),
                    Refusal.INVALID,
                    "Such a key cannot be addressed.");
            FakeAttribute attribute = attribute(part.group(1));
            address.set(attribute.name(), attribute.accept(FakeFilter.literal(part.group(2), attribute)));
        }
        Refusal.unless(
                address.size() == key.size() && key.stream().allMatch(address::has),
                Refusal.BAD_ADDRESS,
                "No such key.");
        return address;
    }

    private ObjectNode accepted(JsonNode body) {
        ObjectNode values = Strict.object();
        body.forEachEntry((column, value) -> {
            FakeAttribute attribute = attributes.get(column);
            if (attribute == null
                    || !attribute.definition().path("IsValidForUpdate").asBoolean()) {
                throw new Refusal(400, Refusal.BAD_PAYLOAD, "Invalid property '" + column + "' in " + body);
            }
            values.set(column, attribute.accept(value));
        });
        return values;
    }

    private void store(String rowId, ObjectNode values) {
        ObjectNode row = rows.get(rowId);
        if (row == null) {
            row = Strict.object().put(id, rowId);
            for (FakeAttribute attribute : attributes.values()) {
                if (attribute.kind().equals("Boolean")) {
                    row.put(attribute.name(), false);
                }
            }
            rows.put(rowId, row);
        }
        row.put(ETAG, "W/\"" + ++version + "\"").setAll(values);
        idsByKey.put(keyOf(row), rowId);
    }

    private String newId() {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    private String keyOf(JsonNode row) {
        return key.stream()
                .map(part -> row.path(part).asText())
                .collect(Collectors.joining("\n"))
                .toLowerCase(Locale.ROOT);
    }

    private FakeAttribute attribute(String column) {
        FakeAttribute attribute = attributes.get(column);
        if (attribute == null || attribute.kind().equals("Virtual")) {
            throw new Refusal(400, Refusal.BAD_ADDRESS, "Could not find a property named '" + column + "'.");
        }
        return attribute;
    }

    private void claim(FakeAttribute attribute) {
        Refusal.unless(
                attributes.putIfAbsent(attribute.name(), attribute) == null,
                "0x80047013",
                attribute.name() + " exists.");
    }
}
