package io.spsync.engine.repair;

import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Value;
import io.spsync.engine.rows.ValueFitter;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.sync.ListAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the issues of one lookup column in step with the texts that are patched into it. */
final class LookupIssues {
    private final ListAttempt attempt;
    private final String column;
    private final Map<Row, Row> stored = new HashMap<>();
    private final List<Row> changedKeys = new ArrayList<>();
    private final List<Row> raised = new ArrayList<>();

    LookupIssues(ListAttempt attempt, Layout.Field field) {
        this.attempt = attempt;
        this.column = field.child() == null
                ? field.columns().get(0).name()
                : field.child().name();
        if (attempt.state().contents().issuesGeneration() != 0) {
            attempt.destination().scan(OwnTables.ISSUES, issue -> {
                if (attempt.main().name().equals(issue.get(0)) && column.equals(issue.get(2))) {
                    stored.put(issue.prefix(OwnTables.ISSUES.keySize()), issue);
                }
            });
        }
    }

    /** The text as it can be stored. Its issue is judged even if the row has it already, as after a commit cut short. */
    @Nullable
    String clean(Value lookup, long itemId, long ordinal) {
        String table = attempt.main().name();
        List<Row> wanted = new ArrayList<>();
        String cleaned = new ValueFitter(
                        attempt.destination().capabilities().values(),
                        (raw, reason) -> wanted.add(OwnTables.issue(table, itemId, column, ordinal, raw, reason)))
                .text(lookup instanceof Value.Lookup sound ? sound.text() : null, DataType.TEXT);
        if (lookup instanceof Value.Flawed flawed) {
            wanted.add(OwnTables.issue(table, itemId, column, ordinal, flawed.raw(), flawed.reason()));
        }
        Row key = Row.of(table, itemId, column, ordinal);
        if (!Objects.equals(stored.get(key), wanted.isEmpty() ? null : wanted.get(0))) {
            changedKeys.add(key);
            raised.addAll(wanted);
            if (changedKeys.size() >= attempt.batchSize()) {
                flush();
            }
        }
        return cleaned;
    }

    void flush() {
        if (changedKeys.isEmpty()) {
            return;
        }
        attempt.state().contents().keepIssuesIn(attempt.context().issuesGeneration());
        attempt.committer()
                .commit(List.of(Write.replace(OwnTables.ISSUES, List.copyOf(changedKeys), List.copyOf(raised))));
        changedKeys.clear();
        raised.clear();
    }
}
