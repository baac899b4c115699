package io.spsync.dataverse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Web API of an environment, as Microsoft documents it. A change of the schema reaches its data one request late. */
final class FakeEnvironment implements Function<ReceivedRequest, Answer> {
    static final String TOKEN = "token-for-dataverse";
    static final String PREFIX = "sptest";
    static final Duration RETRY_AFTER = Duration.ofSeconds(137);
    static final int LANGUAGE = 1031;
    static final String ROOT = "/api/data/v9.2/";

    private static final Answer DONE = Answer.of(204, "");
    private static final Pattern DEFINITION = Pattern.compile("EntityDefinitions\\(LogicalName='(\\w+)'\\)(.*)");
    private static final Pattern ONE_ATTRIBUTE = Pattern.compile("/Attributes\\(LogicalName='(\\w+)'\\)");
    private static final Pattern EXPANSION = Pattern.compile("(Attributes|Keys)\\(\\$select=([\\w,]+)\\)");
    private static final Pattern DATA =
            Pattern.compile("(\\w+)(?:\\(([0-9a-f-]{36})\\)|/(Microsoft\\.Dynamics\\.CRM\\.UpsertMultiple))?");
    private static final Pattern BATCHED_DELETE =
            Pattern.compile("\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\nDELETE "
                    + ROOT + "(\\w+)\\((.{36})\\) HTTP/1\\.1\r\n\r\n\r\n");
    private static final ObjectMapper EXACT =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    final InjectedFaults injectedFaults = new InjectedFaults();

    /** Of the tables, columns and keys that were added, in order; empty for none. */
    final List<String> solutions = new CopyOnWriteArrayList<>();

    volatile List<String> indexing = List.of("Pending", "InProgress", "Active");
    volatile List<String> reindexing = indexing;

    /** What a plug-in or a limit refuses. It sees each target of an upsert, and the id of each delete. */
    volatile Consumer<JsonNode> rule = subject -> {};

    private final Map<String, FakeTable> tables = new TreeMap<>();
    private final Set<FakeTable> unsettled = new HashSet<>();

    @Override
    public Answer apply(ReceivedRequest asked) {
        return injectedFaults.before(this::answer).apply(asked);
    }

    private synchronized Answer answer(ReceivedRequest asked) {
        if (!asked.path().startsWith(ROOT)) {
            return Answer.of(404, "<html>Not found</html>");
        }
        if (!asked.header("Authorization").equals("Bearer " + TOKEN)) {
            return Answer.of(401, "");
        }
        assertThat(List.of(asked.header("OData-Version"), asked.header("OData-MaxVersion"), asked.header("Accept")))
                .isEqualTo(List.of("4.0", "4.0", "application/json"));
        try {
            return route(asked, asked.path().substring(ROOT.length()));
        } catch (Refusal refusal) {
            return refusal.answer();
        }
    }

    private Answer route(ReceivedRequest asked, String path) {
        Matcher definition = DEFINITION.matcher(path);
        if (definition.matches()) {
            return metadata(asked, table(definition.group(1)), definition.group(2));
        }
        return switch (asked.method() + " " + path) {
            case "GET WhoAmI" -> Answer.of(200, Strict.object().put("UserId", new UUID(1, 1).toString()));
            case "GET organizations" -> collection(List.of(Strict.object().put("languagecode", LANGUAGE)));
            case "GET EntityDefinitions" ->
                collection(Stream.concat(Stream.of("account"), tables.keySet().stream())
                        .map(name -> Strict.object().put("LogicalName", name))
                        .toList());
            case "POST EntityDefinitions" -> {
                FakeTable table = new FakeTable(body(asked));
                Refusal.unless(tables.putIfAbsent(table.name, table) == null, "0x80044363", table.name + " exists.");
                yield added(asked, table);
            }
            case "POST ReactivateEntityKey" -> {
                JsonNode body = Strict.body(asked, "EntityLogicalName", "EntityKeyLogicalName");
                table(Strict.text(body, "EntityLogicalName"))
                        .reactivate(Strict.text(body, "EntityKeyLogicalName"), reindexing);
                yield DONE;
            }
            case "POST $batch" -> batch(asked);
            default -> data(asked, path);
        };
    }

    private Answer metadata(ReceivedRequest asked, FakeTable table, String rest) {
        switch (asked.method() + rest) {
            case "GET" -> {
                return Answer.of(200, definition(asked, table));
            }
            case "GET/Attributes" -> {
                return Answer.of(200, Strict.object().set("value", table.attributeDefinitions()));
            }
            case "DELETE" -> {
                tables.remove(table.name);
                return DONE;
            }
            case "POST/Attributes" -> table.addAttribute(body(asked));
            case "POST/Keys" -> table.addKey(body(asked), indexing);
            default -> {
                Matcher attribute = ONE_ATTRIBUTE.matcher(rest);
                assertThat(asked.method().equals("DELETE") && attribute.matches())
                        .as(rest)
                        .isTrue();
                table.deleteAttribute(attribute.group(1));
                return DONE;
            }
        }
        return added(asked, table);
    }

    private static ObjectNode definition(ReceivedRequest asked, FakeTable table) {
        assertThat(asked.header("Consistency")).isEqualTo("Strong");
        ObjectNode entity = Strict.object().put("EntitySetName", table.set).put("PrimaryIdAttribute", table.id);
        entity.retain(asked.query().get("$select").split(","));
        EXPANSION.matcher(asked.query().getOrDefault("$expand", "")).results().forEach(expansion -> {
            ArrayNode shown = entity.putArray(expansion.group(1));
            for (JsonNode whole :
                    expansion.group(1).equals("Keys") ? table.keyDefinitions() : table.attributeDefinitions()) {
                ObjectNode part = shown.addObject();
                for (String property : expansion.group(2).split(",", -1)) {
                    part.set(property, requireNonNull(whole.get(property), property));
                }
            }
        });
        return entity;
    }

    private Answer added(ReceivedRequest asked, FakeTable table) {
        solutions.add(asked.header("MSCRM.SolutionUniqueName"));
        unsettled.add(table);
        return DONE;
    }

    private Answer data(ReceivedRequest asked, String path) {
        Matcher address = DATA.matcher(path);
        assertThat(address.matches()).as(path).isTrue();
        FakeTable table = entitySet(address.group(1));
        String id = address.group(2);
        switch (asked.method() + (id != null ? " row" : address.group(3) != null ? " bulk" : "")) {
            case "GET" -> {
                return page(asked, table);
            }
            case "POST" -> table.create(body(asked));
            case "POST bulk" -> {
                JsonNode targets = Strict.only(body(asked), "Targets").path("Targets");
                targets.forEach(rule);
                table.upsertMultiple(targets);
            }
            case "PATCH row" -> table.patch(id, body(asked), asked);
            case "DELETE row" -> table.delete(id, asked.header("If-Match"));
            default -> throw new AssertionError(asked.method() + " " + path);
        }
        return DONE;
    }

    private static Answer page(ReceivedRequest asked, FakeTable table) {
        Map<String, String> query = new LinkedHashMap<>(asked.query());
        assertThat(query.keySet()).isSubsetOf("$select", "$filter", "$orderby", "$top", "$skiptoken");
        assertThat(query.getOrDefault("$orderby", table.id)).isEqualTo(table.id);
        assertThat(query.toString().length()).isLessThan(32_768);
        String preferred = asked.header("Prefer").replace("odata.maxpagesize=", "");
        int size = Integer.parseInt(preferred.isEmpty() ? query.getOrDefault("$top", "5000") : preferred);
        assertThat(size).isBetween(1, 5000);
        List<ObjectNode> rows =
                table.query(query.get("$select"), query.get("$filter"), query.getOrDefault("$skiptoken", ""), size + 1);
        ObjectNode page = Strict.object();
        page.putArray("value").addAll(rows.subList(0, Math.min(size, rows.size())));
        if (rows.size() > size && !query.containsKey("$top")) {
            query.put("$skiptoken", rows.get(size - 1).path(table.id).asText());
            page.put(
                    "@odata.nextLink",
                    query.entrySet().stream()
                            .map(option -> option.getKey() + "="
                                    + URLEncoder.encode(option.getValue(), UTF_8)
                                            .replace("+", "%20"))
                            .collect(Collectors.joining(
                                    "&", "http://" + asked.header("Host") + asked.path() + "?", "")));
        }
        return Answer.of(200, page);
    }

    private Answer batch(ReceivedRequest asked) {
        assertThat(asked.header("Content-Type")).startsWith("multipart/mixed; boundary=");
        assertThat(asked.header("Prefer")).isEqualTo("odata.continue-on-error");
        List<String> parts =
                List.of(asked.text().split(asked.header("Content-Type").replaceFirst(".*=", "--"), -1));
        assertThat(parts).startsWith("").endsWith("--\r\n").hasSizeLessThanOrEqualTo(1002);
        StringBuilder reply = new StringBuilder();
        for (String part : parts.subList(1, parts.size() - 1)) {
            Matcher delete = BATCHED_DELETE.matcher(part);
            assertThat(delete.matches()).as(part).isTrue();
            Answer answer = DONE;
            try {
                rule.accept(TextNode.valueOf(delete.group(2)));
                entitySet(delete.group(1)).delete(delete.group(2), "");
            } catch (Refusal refusal) {
                answer = refusal.answer();
            }
            reply.append(
                            "--batchresponse_1\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n")
                    .append("HTTP/1.1 " + answer.status() + " Status\r\nOData-Version: 4.0\r\n")
                    .append(answer.status() == 429 ? "Retry-After: " + RETRY_AFTER.toSeconds() + "\r\n" : "")
                    .append("\r\n" + answer.body() + "\r\n");
        }
        return new Answer(
                200,
                Map.of("Content-Type", "multipart/mixed; boundary=batchresponse_1"),
                reply + "--batchresponse_1--\r\n");
    }

    private FakeTable table(String name) {
        FakeTable table = tables.get(name);
        if (table == null) {
            throw new Refusal(404, Refusal.BAD_ADDRESS, "EntityMetadata " + name + " does not exist.");
        }
        return table;
    }

    private FakeTable entitySet(String set) {
        return tables.values().stream()
                .filter(table -> table.set.equals(set) && !unsettled.remove(table))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(404, Refusal.BAD_ADDRESS, "Resource not found for the segment '" + set + "'."));
    }

    private static Answer collection(List<ObjectNode> values) {
        ObjectNode body = Strict.object();
        body.putArray("value").addAll(values);
        return Answer.of(200, body);
    }

    private static JsonNode body(ReceivedRequest asked) {
        assertThat(asked.header("Content-Type")).startsWith("application/json");
        try (JsonParser tokens = EXACT.createParser(asked.bytes())) {
            while (tokens.nextToken() != null) {
                boolean exponent = tokens.currentToken().isNumeric()
                        && tokens.getText().toUpperCase(Locale.ROOT).contains("E");
                Refusal.unless(!exponent, Refusal.BAD_PAYLOAD, "Cannot convert a float to Edm.Decimal.");
            }
            return EXACT.readTree(asked.bytes());
        } catch (IOException notJson) {
            throw new AssertionError(notJson);
        }
    }
}
