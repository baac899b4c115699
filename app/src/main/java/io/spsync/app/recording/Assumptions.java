package io.spsync.app.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.app.recording.Route.Kind;
import io.spsync.core.source.ServerPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a tenant's replies against what the manual calls documented, reported or unknown. */
record Assumptions(List<Exchange> exchanges, Inventory inventory) {
    /** A value that is not blank, with its column's definition. */
    private record Cell(String key, JsonNode value, JsonNode column) {}

    /** One version of an item, as a page and a single read give its fields. */
    private record Pair(JsonNode inPage, JsonNode alone) {}

    List<Assumption> check() {
        return Stream.of(delta(), values(), otherRoutes()).flatMap(List::stream).toList();
    }

    private List<Assumption> delta() {
        return List.of(
                Assumption.of(
                        "This sign-in may use delta queries.",
                        answered(Kind.DELTA)
                                .filter(each -> !each.target().contains("token="))
                                .map(Exchange::succeeded)),
                Assumption.of(
                        "A delta query's first page has each item's fields.",
                        haveFields(each -> !each.target().contains("token="))),
                Assumption.of(
                        "A delta query's later pages have each item's fields.",
                        haveFields(each -> each.target().contains("token="))),
                Assumption.of(
                        "Delta queries deliver plain values as single reads do.",
                        delivered(Kind.DELTA, JsonNode::isValueNode)),
                Assumption.of("Delta queries deliver multi-value columns.", delivered(Kind.DELTA, JsonNode::isArray)),
                Assumption.of(
                        "Delta queries deliver managed metadata.",
                        delivered(Kind.DELTA, value -> value.findValue("TermGuid") != null)),
                Assumption.of(
                        "A page of a listing has every value that a single read has.",
                        delivered(Kind.ITEMS, value -> true)),
                Assumption.of(
                        "A delta query with token=latest gives a cursor and no items.",
                        answered(Kind.DELTA)
                                .filter(each -> each.target().contains("token=latest"))
                                .map(each -> each.body().has(Exchange.DELTA_LINK)
                                        && each.rows().findAny().isEmpty())),
                Assumption.of(
                        "A deleted item comes as a row with its id.",
                        rows(Kind.DELTA)
                                .filter(Assumptions::isDeleted)
                                .map(row -> ValueScrubber.isItemId(row.path("id")))));
    }

    private List<Assumption> values() {
        return List.of(
                Assumption.of(
                        "Multi-line text is a string.",
                        shape(
                                column -> column.path("text")
                                        .path("allowMultipleLines")
                                        .asBoolean(),
                                JsonNode::isTextual)),
                Assumption.of("A lookup's id is under its name plus LookupId.", idKeys(Kind.ITEM, "lookup")),
                Assumption.of(
                        "A person's id is under the column's name plus LookupId.", idKeys(Kind.ITEM, "personOrGroup")),
                Assumption.of("Multiple choices are an array of strings.", many("choice", JsonNode::isTextual)),
                Assumption.of(
                        "Multiple lookups are an array of objects with a LookupId.",
                        many("lookup", each -> each.has("LookupId"))),
                Assumption.of(
                        "Multiple people are an array of objects with a LookupId.",
                        many("personOrGroup", each -> each.has("LookupId"))),
                Assumption.of(
                        "A term's Label is its text, and not its number.",
                        cells(Kind.ITEM)
                                .flatMap(cell -> cell.value().findParents("TermGuid").stream())
                                .map(term -> term.path("Label").isTextual()
                                        && !term.path("Label")
                                                .asText()
                                                .equals(term.path("WssId").asText()))),
                Assumption.of(
                        "A calculated number is a number, or text that is not formatted for display.",
                        cells(Kind.ITEM)
                                .filter(cell -> cell.column()
                                        .path("calculated")
                                        .path("outputType")
                                        .asText()
                                        .matches("number|currency"))
                                .filter(cell -> cell.value().isValueNode()
                                        && !cell.value().asText().matches("(error;)?#.*"))
                                .map(cell ->
                                        cell.value().asText().matches("(\\w+;#)?-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?"))),
                Assumption.of(
                        "A column whose name starts with an escape has no OData_ prefix.",
                        cells(Kind.ITEM)
                                .filter(cell -> cell.key().matches("(OData_)?_x.*"))
                                .map(cell -> cell.key().startsWith("_x"))));
    }

    private List<Assumption> otherRoutes() {
        return List.of(
                Assumption.of(
                        "Content types tell their columns' types.",
                        answered(Kind.CONTENT_TYPES)
                                .filter(each -> !each.succeeded()
                                        || each.body().findPath("columns").has(0))
                                .map(each ->
                                        each.body().findPath("columns").path(0).has("type"))),
                Assumption.of(
                        "The site's user list can be read, and gives each person's login.",
                        userPages()
                                .map(page -> page.succeeded()
                                        && page.rows()
                                                .allMatch(row ->
                                                        row.path("fields").has("Name")))),
                Assumption.of("The user list has everyone whom items point at.", peopleListed()),
                Assumption.of(
                        "A site's settings give its time zone as an offset or an IANA name.",
                        answered(Kind.SETTINGS)
                                .map(each -> each.body()
                                        .findPath("timeZone")
                                        .asText()
                                        .matches("\\(?(UTC|GMT|[-+]\\d).*|\\w+/[\\w/-]+"))),
                Assumption.of(
                        "Versions can be read, each with its number and its fields.",
                        answered(Kind.VERSIONS)
                                .map(each -> each.succeeded()
                                        && each.rows()
                                                .allMatch(row ->
                                                        row.path("id").asText().matches("\\d+(\\.\\d+)?")
                                                                && row.path("fields")
                                                                        .isObject()))),
                Assumption.of(
                        "Versions give the ids of lookups and people.",
                        Stream.concat(idKeys(Kind.VERSIONS, "lookup"), idKeys(Kind.VERSIONS, "personOrGroup"))),
                Assumption.of(
                        "A plain list item's permissions name people or groups.",
                        answered(Kind.PERMISSIONS)
                                .filter(each -> !each.target().contains("/driveItem/"))
                                .map(each -> Stream.of("siteGroup", "sharePointGroup", "siteUser", "user", "group")
                                        .anyMatch(key -> each.body().findValue(key) != null))),
                Assumption.of(
                        "This sign-in may list a library's drive.",
                        answered(Kind.DRIVE_DELTA).map(Exchange::succeeded)),
                Assumption.of(
                        "A sharing link leads to its list.",
                        answered(Kind.SHARE)
                                .map(each -> each.body().path("sharepointIds").has("listId"))));
    }

    /** Outages, throttling and expired cursors say nothing either way. */
    private Stream<Exchange> answered(Kind kind) {
        return exchanges.stream()
                .filter(each -> each.route().kind() == kind)
                .filter(each -> each.succeeded() || Set.of(400, 403, 404, 501).contains(each.status()));
    }

    private Stream<JsonNode> rows(Kind kind) {
        return answered(kind).flatMap(Exchange::rows);
    }

    private Stream<Boolean> haveFields(Predicate<Exchange> page) {
        return answered(Kind.DELTA)
                .filter(each -> page.test(each) && hasAllFields(each))
                .flatMap(Exchange::rows)
                .filter(row -> !isDeleted(row) && ValueScrubber.isItemId(row.path("id")))
                .map(row -> row.has("fields"));
    }

    private Stream<Boolean> delivered(Kind kind, Predicate<JsonNode> shape) {
        return pairs(kind)
                .flatMap(pair -> pair.alone()
                        .propertyStream()
                        .filter(field -> !Vocabulary.NAMES.has(field.getKey().replaceFirst("LookupId$", ""))
                                || field.getKey().equals("Title"))
                        .filter(field -> !isBlank(field.getValue()) && shape.test(field.getValue()))
                        .map(field -> pair.inPage().has(field.getKey())));
    }

    private Stream<Pair> pairs(Kind kind) {
        Map<String, JsonNode> alone = new HashMap<>();
        answered(Kind.ITEM)
                .filter(Assumptions::hasAllFields)
                .forEach(each -> each.rows().forEach(row -> alone.put(version(each, row), row.path("fields"))));
        return answered(kind)
                .filter(Assumptions::hasAllFields)
                .flatMap(page -> page.rows()
                        .filter(row -> row.has("fields"))
                        .flatMap(row -> Stream.ofNullable(alone.get(version(page, row)))
                                .map(fields -> new Pair(row.path("fields"), fields))));
    }

    /** Those of the lists' own columns. */
    private Stream<Cell> cells(Kind kind) {
        return answered(kind)
                .filter(Assumptions::hasAllFields)
                .flatMap(each -> each.rows()
                        .flatMap(row -> row.path("fields").propertyStream())
                        .filter(field ->
                                !isBlank(field.getValue()) && !field.getKey().contains("@"))
                        .map(field -> new Cell(
                                field.getKey(),
                                field.getValue(),
                                inventory.column(each.route().list(), field.getKey())))
                        .filter(cell ->
                                !Vocabulary.NAMES.has(cell.column().path("name").asText())));
    }

    private Stream<Boolean> shape(Predicate<JsonNode> column, Predicate<JsonNode> value) {
        return cells(Kind.ITEM).filter(cell -> column.test(cell.column())).map(cell -> value.test(cell.value()));
    }

    private Stream<Boolean> many(String facet, Predicate<JsonNode> element) {
        return shape(
                column -> column.has(facet) && Inventory.isMultiple(column),
                value -> value.isArray() && value.valueStream().allMatch(element));
    }

    /** A column's text may come beside its id, so each column needs the id under any one of its keys. */
    private Stream<Boolean> idKeys(Kind kind, String facet) {
        return cells(kind)
                .filter(cell -> cell.column().has(facet) && !Inventory.isMultiple(cell.column()))
                .collect(Collectors.toMap(
                        Cell::column,
                        cell -> cell.key().endsWith("LookupId") && ValueScrubber.isItemId(cell.value()),
                        Boolean::logicalOr))
                .values()
                .stream();
    }

    private Stream<Exchange> userPages() {
        return answered(Kind.ITEMS)
                .filter(each -> inventory.isUserList(each.route().list()));
    }

    private Stream<Boolean> peopleListed() {
        return userPages()
                .filter(Exchange::succeeded)
                .map(page -> page.route().list())
                .distinct()
                .flatMap(list -> {
                    List<Exchange> read = exchanges.stream()
                            .filter(each -> each.route().list().equals(list))
                            .toList();
                    Set<Integer> listed = read.stream()
                            .flatMap(Exchange::rows)
                            .map(row -> row.path("id").asInt())
                            .collect(Collectors.toSet());
                    // Someone who is missing from a sample of the list counts only if asking for them found nobody.
                    return read.stream().anyMatch(Exchange::cut)
                            ? answered(Kind.ITEM).filter(read::contains).map(Exchange::succeeded)
                            : SampledPeople.referenced(exchanges, inventory, list).stream()
                                    .map(listed::contains);
                });
    }

    private static boolean hasAllFields(Exchange exchange) {
        return ServerPaths.decode(exchange.target()).matches(".*\\$expand=fields(&.*)?");
    }

    private static String version(Exchange exchange, JsonNode row) {
        return exchange.route().list() + " " + row.path("id").asText() + " "
                + row.path("eTag").asText().replaceAll(".*,|\"", "");
    }

    private static boolean isDeleted(JsonNode row) {
        return row.has("deleted") || row.has("@removed");
    }

    private static boolean isBlank(JsonNode value) {
        return value.isContainerNode()
                ? value.isEmpty()
                : value.isNull() || value.asText().isEmpty();
    }
}
