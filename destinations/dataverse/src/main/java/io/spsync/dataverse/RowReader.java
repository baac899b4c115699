package io.spsync.dataverse;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.http.RestCall;
import io.spsync.http.RestReply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries of a table's rows. A table that is missing has none. */
record RowReader(WebApi api, Names names, DataverseCatalog catalog) {
    /** Each has a few conditions, of the 500 that a query may have. */
    private static final int TERMS = 50;

    private static final int PAGE = 5000;
    private static final int PAGE_OF_PROSE = 500;

    /** @param id the service's own key of the row */
    record Found(String id, String etag, Row row) {}

    boolean isEmpty(String table, Definition definition) {
        RestCall first = WebApi.call("GET", definition.entitySet())
                .query("$select", definition.idAttribute())
                .query("$top", "1");
        return catalog.attempt(table, List.of(), first)
                .map(reply -> api.body(reply, "read " + names.table(table))
                        .path("value")
                        .isEmpty())
                .orElse(true);
    }

    /** In the order of the service's own key, a page starts after the last row shown, whatever has been deleted. */
    void each(Table table, String filter, Consumer<Found> visitor) {
        Definition definition = catalog.find(table.name()).orElse(null);
        if (definition == null) {
            return;
        }
        List<String> attributes = names.columns(table);
        String id = definition.idAttribute();
        boolean prose = table.columns().stream().anyMatch(column -> column.type() == DataType.TEXT);
        String size = "odata.maxpagesize=" + (prose ? PAGE_OF_PROSE : PAGE);
        RestCall all = WebApi.call("GET", definition.entitySet())
                .query("$select", id + "," + String.join(",", attributes))
                .query("$orderby", id);
        RestCall first = filter.isEmpty() ? all : all.query("$filter", filter);
        RestReply reply = catalog.attempt(table.name(), table.columnNames(), first.header("Prefer", size))
                .orElse(null);
        while (reply != null) {
            JsonNode page = api.body(reply, "read " + names.table(table.name()));
            for (JsonNode stored : page.path("value")) {
                visitor.accept(new Found(
                        stored.path(id).asText(),
                        stored.path("@odata.etag").asText(),
                        DataverseValues.row(table, attributes, stored)));
            }
            String link = page.path("@odata.nextLink").asText();
            reply = link.isEmpty() ? null : catalog.send(table, api.follow(link).header("Prefer", size));
        }
    }

    List<Found> under(Table table, List<Row> prefixes) {
        Set<Row> wanted = Set.copyOf(prefixes);
        List<String> terms = terms(names.key(table), prefixes);
        Map<String, Found> found = new LinkedHashMap<>();
        for (int from = 0; from < terms.size(); from += TERMS) {
            each(table, String.join(" or ", terms.subList(from, Math.min(from + TERMS, terms.size()))), stored -> {
                // The service compares text without regard to case.
                if (wanted.contains(stored.row().prefix(prefixes.get(0).size()))) {
                    found.put(stored.id(), stored);
                }
            });
        }
        return List.copyOf(found.values());
    }

    /** Prefixes that differ only by consecutive numbers at their end share a term. */
    private static List<String> terms(List<String> key, List<Row> prefixes) {
        List<String> terms = new ArrayList<>();
        Map<Row, List<Long>> numbered = new LinkedHashMap<>();
        for (Row prefix : prefixes) {
            if (prefix.get(prefix.size() - 1) instanceof Long number) {
                numbered.computeIfAbsent(prefix.prefix(prefix.size() - 1), lead -> new ArrayList<>())
                        .add(number);
            } else {
                terms.add(term(key, prefix, Stream.empty()));
            }
        }
        numbered.forEach((lead, unsorted) -> {
            long[] numbers =
                    unsorted.stream().mapToLong(Long::longValue).sorted().toArray();
            String last = key.get(lead.size());
            int start = 0;
            for (int end = 0; end < numbers.length; end++) {
                if (end + 1 == numbers.length || numbers[end + 1] != numbers[end] + 1) {
                    terms.add(term(key, lead, Stream.of(last + " ge " + numbers[start], last + " le " + numbers[end])));
                    start = end + 1;
                }
            }
        });
        return terms;
    }

    private static String term(List<String> key, Row values, Stream<String> more) {
        return Stream.concat(
                        IntStream.range(0, values.size())
                                .mapToObj(i ->
                                        key.get(i) + " eq " + DataverseValues.literal(values.require(i, Object.class))),
                        more)
                .collect(Collectors.joining(" and ", "(", ")"));
    }

    /** A row that someone added without a key is none of the copy's. */
    void scan(Table table, Row prefix, Consumer<Row> visitor) {
        each(table, prefix.size() == 0 ? "" : term(names.key(table), prefix, Stream.empty()), found -> {
            // The service compares text without regard to case.
            if (found.row().startsWith(prefix)
                    && IntStream.range(0, table.keySize())
                            .allMatch(i -> found.row().get(i) != null)) {
                visitor.accept(found.row());
            }
        });
    }
}
