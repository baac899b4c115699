package io.spsync.app.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.spsync.core.SyncException;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tool that runs an agent's SQL. */
record QueryTool(CopyAccess access, QueryLimits limits) {
    record Query(String sql) {}

    record Answer(
            List<String> columns,
            @JsonInclude List<List<@Nullable Object>> rows,
            boolean truncated,
            List<String> cut,
            List<String> warnings) {}

    AgentTool<Query> tool(String dialect) {
        return new AgentTool<>(
                "query",
                "Runs one read-only SELECT on the tables of list_tables, named without a schema. Call describe_table"
                        + " first. Deleted items keep their rows, so require sp_deleted_at IS NULL. Timestamps are in UTC."
                        + " A query may take " + limits.time().toSeconds() + " s, and give " + limits.rows()
                        + " rows and "
                        + limits.bytes() + " bytes; `truncated` says if the result was cut. Dialect: " + dialect,
                Map.of("sql", AgentTool.text("One SELECT statement.", QueryLimits.SQL_CHARACTERS)),
                List.of("sql"),
                Query.class,
                asked -> run(asked.sql()));
    }

    private Answer run(String sql) {
        if (sql.indexOf('\0') >= 0) {
            throw SyncException.refused(
                    "The query has a NUL character, at which an engine may stop reading.", "Remove it.");
        }
        GuardedQueries queries = access.queries()
                .filter(kind -> !kind.needsAccount() || access.account().isPresent())
                .orElseThrow(
                        () -> SyncException.config("The config's destination has changed.", "Restart the server."));
        QueryResult result = queries.run(sql, access.read((open, shown) -> shown.scope(queries)), limits);
        return new Answer(result.columns(), result.rows(), !result.cut().isEmpty(), result.cut(), result.warnings());
    }
}
