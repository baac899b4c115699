package io.spsync.search.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** The {@code sp_key} of a row, and the filters that find the documents under key prefixes. */
final class DocumentKeys {
    /** Short of a full page, which would be followed by a request for the next. */
    private static final int KEYS_A_FILTER = 999;

    /** The service refuses a filter of some hundreds of clauses. */
    private static final int RANGES_A_FILTER = 50;

    private DocumentKeys() {}

    /** As in {@code 41} or {@code 41-0}. Text, which may hold anything, is hashed. */
    static String of(Row key) {
        StringJoiner parts = new StringJoiner("-");
        for (int i = 0; i < key.size(); i++) {
            Object part = key.require(i, Object.class);
            if (part instanceof Long number) {
                parts.add(number.toString().replace('-', 'n'));
            } else if (part instanceof UUID) {
                parts.add(part.toString());
            } else {
                parts.add(
                        UUID.nameUUIDFromBytes(part.toString().getBytes(UTF_8)).toString());
            }
        }
        return parts.toString();
    }

    static List<String> filters(List<String> keys) {
        return joined(keys, KEYS_A_FILTER, ",").stream()
                .map(some -> "search.in(" + IndexFields.KEY + ", '" + some + "', ',')")
                .toList();
    }

    static List<String> filters(Table table, List<Row> prefixes) {
        if (prefixes.isEmpty() || prefixes.get(0).size() == table.keySize()) {
            return filters(prefixes.stream().map(DocumentKeys::of).toList());
        }
        Column first = table.key().get(0);
        List<String> ranges = prefixes.get(0).size() == 1 && first.type() == DataType.INTEGER
                ? runs(first.name(), prefixes)
                : prefixes.stream()
                        .map(DocumentKeys::of)
                        // A dot sorts right after the dash that follows a prefix.
                        .map(key -> "(" + IndexFields.KEY + " gt '" + key + "-' and " + IndexFields.KEY + " lt '" + key
                                + ".')")
                        .toList();
        return joined(ranges, RANGES_A_FILTER, " or ");
    }

    /** {@code search.in} takes only strings, so ids go as ranges. */
    private static List<String> runs(String field, List<Row> prefixes) {
        long[] ids = prefixes.stream()
                .mapToLong(row -> row.require(0, Long.class))
                .sorted()
                .toArray();
        List<String> ranges = new ArrayList<>();
        int start = 0;
        for (int end = 0; end < ids.length; end++) {
            if (end + 1 == ids.length || ids[end + 1] != ids[end] + 1) {
                ranges.add("(" + field + " ge " + ids[start] + " and " + field + " le " + ids[end] + ")");
                start = end + 1;
            }
        }
        return ranges;
    }

    private static List<String> joined(List<String> parts, int each, String separator) {
        List<String> groups = new ArrayList<>();
        for (int from = 0; from < parts.size(); from += each) {
            groups.add(String.join(separator, parts.subList(from, Math.min(parts.size(), from + each))));
        }
        return groups;
    }
}
