package io.spsync.lance;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;

/** Lance's SQL conditions. Each picks at least the rows that it is asked for; the caller leaves out the rest. */
final class Filters {
    static final String ALL = "true";

    private Filters() {}

    static String under(Table table, List<Row> prefixes) {
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < prefixes.get(0).size(); i++) {
            int position = i;
            Column column = table.columns().get(i);
            List<Object> values = prefixes.stream()
                    .map(prefix -> prefix.require(position, Object.class))
                    .distinct()
                    .toList();
            if (column.type() == DataType.INTEGER) {
                conditions.add(name(column) + among(values));
            } else if (values.get(0) instanceof String || column.type() == DataType.GUID) {
                conditions.add(name(column)
                        + values.stream().map(Filters::text).collect(Collectors.joining(",", " IN (", ")")));
            }
        }
        return conditions.isEmpty() ? ALL : String.join(" AND ", conditions);
    }

    /** For ASCII text. A range, since LIKE would give meaning to some of the prefix's characters. */
    static String startingWith(Column column, String prefix) {
        return name(column) + " >= " + text(prefix) + " AND " + name(column) + " < " + text(prefix + "\u0080");
    }

    static String name(Column column) {
        return "`" + column.name() + "`";
    }

    /** A long list is slow to plan, so numbers that lie close together become a range. */
    private static String among(List<Object> numbers) {
        LongSummaryStatistics range =
                numbers.stream().mapToLong(Long.class::cast).summaryStatistics();
        return (double) range.getMax() - range.getMin() < 2.0 * numbers.size()
                ? " BETWEEN " + range.getMin() + " AND " + range.getMax()
                : numbers.stream().map(Object::toString).collect(Collectors.joining(",", " IN (", ")"));
    }

    private static String text(Object value) {
        return "'" + value.toString().replace("'", "''") + "'";
    }
}
