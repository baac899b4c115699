package io.spsync.jdbc;

import static java.util.stream.Collectors.joining;

import io.spsync.core.SyncException;
import io.spsync.core.query.QueryScope;
import io.spsync.sqltext.Sql;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SQL around a guarded query, and the words of its refusals. None of it is a guard. */
public final class QueryText {
    private static final int MESSAGE_CHARACTERS = 1000;
    private static final Pattern LAST_SEMICOLON = Pattern.compile(";[\\s;]*+(--[^\\n'\"`]*+\\s*+)*+$");

    private QueryText() {}

    /** Without the semicolon that may end it, so that it can stand inside another statement. */
    public static String unterminated(String sql) {
        return LAST_SEMICOLON.matcher(sql).replaceFirst("").strip();
    }

    /** What the scope shows of a table of this schema. */
    public static String select(QueryScope scope, QueryScope.Shown table, String schema) {
        String source = Sql.quote(scope.sourceColumn());
        String columns = table.columns().stream()
                .map(column -> {
                    // Qualified, or SQLite would take a column that has been dropped for a text.
                    String value = "t." + Sql.quote(column.name());
                    return (column.nullIn().isEmpty()
                                    ? value
                                    : "CASE WHEN NOT " + among(source, column.nullIn()) + " THEN " + value + " END")
                            + " AS " + Sql.quote(column.name());
                })
                .collect(joining(", "));
        Set<Integer> sources = table.sources();
        return "SELECT " + columns + " FROM " + schema + "." + Sql.quote(table.name()) + " t"
                + (sources == null ? "" : " WHERE " + among(source, sources));
    }

    /** The engine's words may quote the query and what it read, which its writer may see. */
    public static SyncException refused(@Nullable String message) {
        return SyncException.refused(
                "The query was refused: "
                        + QueryRows.shortened(String.valueOf(message).strip(), MESSAGE_CHARACTERS),
                "Send one SELECT, on the listed tables and their described columns, without a schema's name.");
    }

    public static SyncException severalStatements() {
        return refused("it has more than one statement.");
    }

    public static SyncException tooPrivileged(Collection<String> excess) {
        return SyncException.config(
                "The account for queries has more rights than it should: "
                        + excess.stream().limit(3).collect(joining("; "))
                        + (excess.size() > 3 ? "; and " + (excess.size() - 3) + " more." : "."),
                "Have an admin run what `spsync mcp CONFIG --grants` prints, and use the account that it names.");
    }

    public static SyncException notGranted(@Nullable String message) {
        return SyncException.refused(
                refused(message).problem(),
                "Select only the described columns of the listed tables. If one of those is refused,"
                        + " an admin must run what `spsync mcp CONFIG --grants` prints.");
    }

    private static String among(String column, Set<Integer> numbers) {
        return numbers.isEmpty()
                ? "1 = 0"
                : numbers.stream().sorted().map(String::valueOf).collect(joining(", ", "t." + column + " IN (", ")"));
    }
}
