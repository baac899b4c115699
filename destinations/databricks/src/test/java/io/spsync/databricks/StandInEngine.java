package io.spsync.databricks;

import io.spsync.core.destination.Column;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.warehouse.Grid;
import io.spsync.testkit.warehouse.StandIn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** DuckDB, which is quick enough for the whole suite. {@code SparkTest} shows that Spark takes the same statements. */
final class StandInEngine implements SqlEngine {
    private static final Pattern FILE = Pattern.compile("json\\.`([^`]+)`");
    private static final Pattern INLINE = Pattern.compile("inline\\(from_json\\(:sent, 'ARRAY<STRUCT<([^>]+)>>'\\)\\)");
    private static final Pattern ADD_COLUMNS = Pattern.compile("(ALTER TABLE \\S+) ADD COLUMNS \\((.*)\\)");

    private final StandIn engine = new StandIn(CATALOG);

    @Override
    public Grid run(String sql, Map<String, String> parameters) throws Failure {
        if (sql.contains("SET TBLPROPERTIES")) {
            return Grid.NONE;
        }
        try {
            return engine.run(translate(sql), parameters);
        } catch (StandIn.Refusal refusal) {
            String errorClass = switch (refusal.kind()) {
                case NO_SCHEMA -> sql.startsWith("CREATE") ? "SCHEMA_NOT_FOUND" : "TABLE_OR_VIEW_NOT_FOUND";
                case NO_TABLE -> "TABLE_OR_VIEW_NOT_FOUND";
                case NO_COLUMN -> "UNRESOLVED_COLUMN.WITH_SUGGESTION";
                case ALREADY_THERE -> "FIELDS_ALREADY_EXISTS";
                case RAISED -> "USER_RAISED_EXCEPTION";
            };
            throw new Failure("[" + errorClass + "] " + refusal.getMessage() + "\n+- Project " + parameters);
        }
    }

    @Override
    public List<Column> columns(String table) {
        return engine.columns(PREFIX + ".`" + table + "`");
    }

    @Override
    public Set<String> tables() {
        return Set.copyOf(engine.tables());
    }

    @Override
    public void close() {
        engine.close();
    }

    private static String translate(String sql) {
        Matcher add = ADD_COLUMNS.matcher(sql);
        if (add.matches()) {
            return Stream.of(add.group(2).split(", "))
                    .map(column -> add.group(1) + " ADD COLUMN " + column)
                    .collect(Collectors.joining("; "));
        }
        String plain = sql.replaceFirst(" USING DELTA.*", "")
                .replaceFirst("^ALTER VIEW", "CREATE OR REPLACE VIEW")
                .replaceFirst(" RENAME TO \\S+\\.", " RENAME TO ");
        plain = FILE.matcher(plain).replaceAll(file -> Matcher.quoteReplacement(read(Path.of(file.group(1)))));
        return INLINE.matcher(plain)
                .replaceAll(fields -> "unnest(from_json(:sent, '[{"
                        + fields.group(1).replaceAll("(\\w+) STRING", "\"$1\": \"VARCHAR\"")
                        + "}]'), recursive := true)");
    }

    private static String read(Path file) {
        try (Stream<String> lines = Files.lines(file)) {
            List<String> fields = new ArrayList<>();
            Strict.parse(lines.findFirst().orElseThrow()).fieldNames().forEachRemaining(fields::add);
            return StandIn.jsonLines(file, fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
