package io.spsync.app.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.app.recording.ValueScrubber.Place;
import io.spsync.core.source.ServerPaths;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Replaces everything in a reply that is not on an allow-list, by the rule for the property that holds it. */
final class ReplyScrubber {
    private static final Set<String> SAVE_TIMES =
            Set.of("createdDateTime", "lastModifiedDateTime", "Created", "Modified");
    private static final Set<String> IDENTITIES =
            Set.of("user", "application", "group", "siteUser", "siteGroup", "sharePointGroup");
    private static final Pattern ZONE =
            Pattern.compile("(?s)(\\(?(?:(?:UTC|GMT)? ?[-+]\\d\\d?(?::?\\d\\d){0,2}|UTC|GMT)\\)?)(.*)");

    private final NameScrubber names;
    private final NumberScrubber numbers;
    private final ValueScrubber values;
    private final TargetScrubber targets;
    private final Inventory inventory;
    private final Instant now;

    ReplyScrubber(Substitutes pseudonyms, List<Exchange> all, Inventory inventory, HttpUrl graph, Instant now) {
        SortedSet<String> saved = new TreeSet<>();
        all.forEach(exchange ->
                SAVE_TIMES.forEach(key -> saved.addAll(exchange.body().findValuesAsText(key))));
        this.names = new NameScrubber(pseudonyms);
        this.numbers = new NumberScrubber(pseudonyms, saved);
        this.values = new ValueScrubber(names, numbers);
        this.targets = new TargetScrubber(names, graph);
        this.inventory = inventory;
        this.now = now;
    }

    Exchange scrub(Exchange exchange) {
        String target = targets.target(exchange.target());
        JsonNode body = exchange.body();
        return new Exchange(
                target,
                Route.of(target),
                exchange.status(),
                exchange.headers(),
                body.isMissingNode()
                        ? body
                        : node("", "", body, exchange.route().list()),
                exchange.cut());
    }

    /** @param parent the key of the object that has this key */
    private JsonNode node(String parent, String key, JsonNode node, String list) {
        if (key.equals("defaultValue") || key.equals("validation")) {
            return values.value(node, Place.ELSEWHERE);
        }
        return switch (node.getNodeType()) {
            case OBJECT -> object(key, node, list);
            case ARRAY ->
                Json.NODES
                        .arrayNode()
                        .addAll(node.valueStream()
                                .map(each -> node(parent, key, each, list))
                                .toList());
            case STRING -> Json.NODES.textNode(text(parent, key, node.textValue()));
            case NUMBER ->
                key.matches("id|principalId|maxLength|linesForEditing") && ValueScrubber.isItemId(node)
                        ? node
                        : values.value(node, Place.ELSEWHERE);
            default -> node;
        };
    }

    private ObjectNode object(String ownKey, JsonNode object, String list) {
        ObjectNode scrubbed = Json.NODES.objectNode();
        object.forEachEntry((key, value) -> {
            if (key.equals("fields") && value.isObject()) {
                scrubbed.set(key, fields(value, list, object.path("id").asText()));
            } else if (Vocabulary.PROPERTIES.has(key)) {
                scrubbed.set(key, node(ownKey, key, value, list));
            } else {
                scrubbed.set(names.opaque(key), values.value(value, new Place("", key, false)));
            }
        });
        return scrubbed;
    }

    private String text(String parent, String key, String text) {
        return switch (key) {
            case Exchange.NEXT_LINK, Exchange.DELTA_LINK -> targets.link(text);
            case "id", "siteId", "webId", "listId", "driveId", "parentId", "principalId", "primaryLookupColumnId" ->
                names.id(text);
            case "name", "displayName", "title", "columnName" ->
                IDENTITIES.contains(parent) ? values.text(text, Place.ELSEWHERE) : names.name(text);
            case "webUrl", "siteUrl" -> names.url(text);
            // Recorded as plain text, and documented as encoded.
            case "path" -> names.path(text.contains("%20") ? ServerPaths.decode(text) : text);
            case "hostname" -> names.host(text);
            case "eTag", "cTag", "@odata.etag" -> names.etag(text);
            case "formula" -> names.formula(text);
            case "createdDateTime", "lastModifiedDateTime" -> saveTime(text);
            case "expirationDateTime" -> expiry(text);
            case "timeZone" -> zone(text);
            case "languageTag", "locale" -> isLocale(text) ? text : names.opaque(text);
            case "message" -> message(text);
            case "template" -> template(text);
            case "displayAs",
                    "format",
                    "outputType",
                    "textType",
                    "chooseFromType",
                    "decimalPlaces",
                    "type",
                    "scope",
                    "roles",
                    "state",
                    "reason",
                    "driveType",
                    "code",
                    "archiveStatus",
                    "columnGroup",
                    "@odata.type" -> Vocabulary.CONSTANTS.has(text) ? text : message(text);
            case "choices", "email", "loginName", "date" -> values.text(text, Place.ELSEWHERE);
            default -> names.opaque(text);
        };
    }

    private ObjectNode fields(JsonNode fields, String list, String item) {
        ObjectNode scrubbed = Json.NODES.objectNode();
        fields.forEachEntry((key, value) -> {
            int at = key.indexOf('@', 1);
            scrubbed.set(
                    at < 0 ? names.name(key) : names.name(key.substring(0, at)) + names.name(key.substring(at)),
                    field(list, item, key, value));
        });
        return scrubbed;
    }

    private JsonNode field(String list, String item, String key, JsonNode value) {
        JsonNode column = inventory.column(list, key);
        String name = inventory.columnName(list, key);
        boolean reference = column.has("lookup") || column.has("personOrGroup");
        boolean id =
                inventory.isIdKey(list, key) ? reference || Vocabulary.NAMES.has(name) : name.equalsIgnoreCase("id");
        boolean ids = reference && value.isArray() && value.valueStream().allMatch(ValueScrubber::isItemId);
        if (ids || (id && ValueScrubber.isItemId(value)) || isStructural(name, value.asText())) {
            return value;
        }
        boolean dateOnly = column.findPath("format").asText().equals("dateOnly");
        Place place = new Place(item, list + " " + name, dateOnly);
        if (!value.isTextual()) {
            return values.value(value, place);
        }
        String text = value.textValue();
        return Json.NODES.textNode(
                switch (name) {
                    case "@odata.etag" -> names.etag(text);
                    case "Created", "Modified" -> saveTime(text);
                    case "FileLeafRef", "LinkFilename", "LinkFilenameNoMenu", "ContentType" -> names.name(text);
                    case "FileDirRef", "FileRef" -> names.path(text);
                    default -> values.text(text, place);
                });
    }

    /** These decide whether an item is a file, and whether it is published. */
    private static boolean isStructural(String name, String text) {
        return switch (name) {
            case "_UIVersionString" -> text.matches("\\d{1,6}\\.\\d{1,3}");
            case "_ModerationStatus", "FSObjType" ->
                text.matches("[0-4](\\.0+)?(;#(Approved|Rejected|Pending|Draft|Scheduled))?");
            default -> false;
        };
    }

    private String saveTime(String text) {
        return numbers.saveTime(text).orElseGet(() -> values.text(text, Place.ELSEWHERE));
    }

    /** Only whether it has passed. The year 1 stands for never. */
    private String expiry(String text) {
        try {
            Instant end = Instant.parse(text);
            return (text.startsWith("0001") ? "0001" : end.isAfter(now) ? "2999" : "2001") + "-01-01T00:00:00Z";
        } catch (DateTimeParseException unknown) {
            return values.text(text, Place.ELSEWHERE);
        }
    }

    /** An offset and the cities that name zones, which SPSync needs to tell the day of a date. */
    private String zone(String text) {
        Set<String> zones = ZoneId.getAvailableZoneIds();
        Matcher described = ZONE.matcher(text.strip());
        if (!described.matches()) {
            return zones.contains(text) ? text : names.opaque(text);
        }
        String cities = Stream.of(described.group(2).split(","))
                .map(String::strip)
                .map(city -> zones.stream().anyMatch(zone -> zone.endsWith("/" + city.replace(' ', '_')))
                        ? city
                        : names.opaque(city))
                .collect(Collectors.joining(", "));
        return (described.group(1) + " " + cities).strip();
    }

    private static boolean isLocale(String tag) {
        return Stream.of(Locale.getAvailableLocales())
                .anyMatch(locale -> locale.toLanguageTag().equalsIgnoreCase(tag));
    }

    /** Only the phrases by which SPSync tells one error from another. */
    private String message(String text) {
        return names.opaque(text)
                + Vocabulary.ERROR_PHRASES.words().stream()
                        .filter(text.toLowerCase(Locale.ROOT)::contains)
                        .map(phrase -> " " + phrase)
                        .collect(Collectors.joining());
    }

    /** The ending tells a library from a list. */
    private String template(String text) {
        return Vocabulary.CONSTANTS.has(text) || text.matches("\\d{1,5}")
                ? text
                : names.opaque(text) + (text.endsWith("Library") || text.endsWith("Catalog") ? "Library" : "");
    }
}
