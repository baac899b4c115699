package io.spsync.dataverse;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.destination.DataType;
import io.spsync.http.RestCall;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the environment says of a table.
 *
 * @param entitySet the table's name in addresses, whose plural only the service knows
 * @param columns under the prefix and without it, other than those that the service or the primary name takes
 */
record Definition(String entitySet, String idAttribute, Map<String, Attribute> columns, List<Key> keys) {
    private static final Set<String> PLAIN_KINDS = Arrays.stream(DataType.values())
            .map(type -> Attributes.kindOf(type, false))
            .collect(Collectors.toUnmodifiableSet());

    /** @param clearable whether a null can be written to it, which it cannot to a lookup or formula that someone added */
    record Attribute(String kind, boolean clearable) {}

    /** @param status of its index: Pending, InProgress, Active or Failed */
    record Key(String name, Set<String> attributes, String status) {
        boolean isActive() {
            return status.equals("Active");
        }
    }

    static RestCall request(String logicalName) {
        return WebApi.call("GET", path(logicalName))
                .query("$select", "EntitySetName,PrimaryIdAttribute")
                .query(
                        "$expand",
                        "Attributes($select=LogicalName,AttributeType,AttributeOf,IsValidForUpdate),"
                                + "Keys($select=LogicalName,KeyAttributes,EntityKeyIndexStatus)")
                .header("Consistency", "Strong");
    }

    static String path(String logicalName) {
        return "EntityDefinitions(LogicalName='" + logicalName + "')";
    }

    static Definition of(JsonNode entity, Names names) {
        String id = entity.path("PrimaryIdAttribute").asText();
        Map<String, Attribute> columns = new HashMap<>();
        for (JsonNode attribute : entity.path("Attributes")) {
            String name = attribute.path("LogicalName").asText();
            String kind = attribute.path("AttributeType").asText();
            boolean clearable = PLAIN_KINDS.contains(kind)
                    && attribute.path("IsValidForUpdate").asBoolean();
            if (!name.equals(id) && !attribute.hasNonNull("AttributeOf")) {
                names.columnOf(name).ifPresent(column -> columns.put(column, new Attribute(kind, clearable)));
            }
        }
        columns.remove(Names.PRIMARY_NAME);
        List<Key> keys = entity.path("Keys")
                .valueStream()
                .map(key -> new Key(
                        key.path("LogicalName").asText(),
                        key.path("KeyAttributes")
                                .valueStream()
                                .map(JsonNode::asText)
                                .collect(Collectors.toSet()),
                        key.path("EntityKeyIndexStatus").asText()))
                .toList();
        return new Definition(entity.path("EntitySetName").asText(), id, columns, keys);
    }

    boolean has(String column) {
        return columns.containsKey(column);
    }

    boolean isOfKind(String column, String kind) {
        Attribute attribute = columns.get(column);
        return attribute != null && attribute.kind().equals(kind);
    }

    Optional<Key> keyOn(List<String> attributes) {
        return keys.stream()
                .filter(key -> key.attributes().equals(Set.copyOf(attributes)))
                .findFirst();
    }
}
