package io.spsync.engine.sync;

import static io.spsync.engine.schema.OwnTables.ISSUES;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.ItemTable.IssueKey;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.TableContents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One list's rows in {@code sp_sync_issues}, and what its state says of them. */
public final class Issues {
    private final RunContext context;
    private final ListCommitter committer;
    private boolean removedAny;

    Issues(RunContext context, ListCommitter committer) {
        this.context = context;
        this.committer = committer;
    }

    /** Counts each list's issues, in one scan of the table. */
    public static ToLongFunction<Mapping> counts(Destination destination) {
        Map<Row, Long> byTable = new HashMap<>();
        if (OwnTables.isWhole(destination, ISSUES)) {
            destination.scan(ISSUES.select(List.of()), row -> {
                IssueKey key = ItemTable.issueKeyOf(row);
                byTable.merge(Row.of(key.table(), key.sourceId()), 1L, Long::sum);
            });
        }
        return mapping -> mapping.issueTables().stream()
                .mapToLong(table -> byTable.getOrDefault(Row.of(table, mapping.sourceId()), 0L))
                .sum();
    }

    /** The writes that delete all of a list's issues in these of its tables, for a command that is no run. */
    public static List<Write> deleteAll(Destination destination, Mapping mapping, List<String> tables) {
        return OwnTables.isWhole(destination, ISSUES)
                ? List.of(Write.delete(ISSUES, new ItemTable(destination, mapping).issueKeys(tables)))
                : List.of();
    }

    /** Moves the issues of these tables under the new names of their columns and child tables. Safe to repeat. */
    public static void rename(Destination destination, List<String> tables, UnaryOperator<String> newName) {
        if (!OwnTables.isWhole(destination, ISSUES)) {
            return;
        }
        Function<Row, String> column = issue -> ItemTable.issueKeyOf(issue).column();
        Batcher<Row> moves = new Batcher<>(destination.capabilities().commits().maxItems(), issues -> {
            List<Row> moved = issues.stream()
                    .map(issue -> ItemTable.issueUnder(issue, newName.apply(column.apply(issue))))
                    .toList();
            destination.commit(
                    new Batch(List.of(Write.upsert(ISSUES, moved), ItemTable.deleteRows(ISSUES, issues)), List.of()));
        });
        for (String table : tables) {
            destination.scan(ISSUES, Row.of(table), issue -> {
                if (!newName.apply(column.apply(issue)).equals(column.apply(issue))) {
                    moves.accept(issue);
                }
            });
        }
        moves.flush();
    }

    /** The write that deletes these items' issues in these of a list's tables. */
    public static Write deleteOf(ItemTable items, List<String> tables, Collection<Integer> ids) {
        return Write.delete(
                ISSUES,
                tables.stream()
                        .flatMap(table -> items.issueKeys(table, ids).stream())
                        .toList());
    }

    /** False for a list that has never had an issue, which spares it every read of the table. */
    public boolean mayExist() {
        return contents().issuesGeneration() != 0;
    }

    /** Replaces these items' issues in these of the list's tables. The write must go through the list's committer. */
    public Write replace(List<String> tables, Collection<Integer> ids, List<Row> issues) {
        if (!issues.isEmpty()) {
            adoptGeneration();
        }
        List<Row> keys = !mayExist()
                ? List.of()
                : tables.stream()
                        .flatMap(table -> items().issueKeys(table, ids).stream())
                        .toList();
        return Write.replace(ISSUES, keys, issues);
    }

    public Write delete(List<String> tables, Collection<Integer> ids) {
        return replace(tables, ids, List.of());
    }

    /** Deletes the list's issues that match, a batch at a time. */
    public void deleteWhere(Predicate<IssueKey> unwanted) {
        if (!mayExist()) {
            return;
        }
        List<Row> keys = new ArrayList<>();
        Runnable flush = () -> {
            committer.commit(List.of(Write.delete(ISSUES, List.copyOf(keys))));
            keys.clear();
        };
        scan(List.of(), (key, row) -> {
            if (unwanted.test(key)
                    && keys.add(row)
                    && keys.size() >= context.commits().maxItems()) {
                flush.run();
            }
        });
        flush.run();
    }

    /** Whether one of these columns has an issue whose reason contains the words. */
    public boolean anyWithReason(List<String> columns, String words) {
        AtomicBoolean found = new AtomicBoolean();
        if (contents().hasIssues()) {
            scan(List.of("reason"), (key, row) -> {
                if (columns.contains(key.column())
                        && String.valueOf(row.get(ISSUES.keySize())).contains(words)) {
                    found.set(true);
                }
            });
        }
        return found.get();
    }

    /** Notes whether the list's last issue has gone, so that an empty table is not mistaken for an emptied one. */
    public void recount() {
        if (removedAny) {
            contents().expectIssues(false);
            scan(List.of(), (key, row) -> contents().expectIssues(true));
        }
    }

    /** For the caller that patches one column of the main table, or one child table, during a scan. */
    public ColumnPatch patching(String column) {
        return new ColumnPatch(column);
    }

    /** The writes that go with a new mapping. A forked table's issues are found again under the new table's name. */
    List<Write> outdatedBy(Mapping next) {
        if (!contents().hasIssues() || next.table().equals(mapping().table())) {
            return List.of();
        }

        return List.of(Write.delete(ISSUES, items().issueKeys(mapping().tableAndHistory())));
    }

    /** Follows a table that was made anew. The list is read again, which fills it. */
    void followRebuild() {
        if (mayExist()) {
            adoptGeneration();
        }
    }

    /** Keeps the state in step with a write that is about to be committed. */
    void note(Write write) {
        if (!write.isEmpty() && write.table().name().equals(ISSUES.name())) {
            contents().expectIssues(contents().hasIssues() || !write.rows().isEmpty());
            removedAny |= write.rows().isEmpty();
        }
    }

    /** A warning for each column among these new issues. */
    static Stream<String> warnings(List<Row> issues) {
        return issues.stream()
                .map(issue -> ItemTable.issueKeyOf(issue).column())
                .distinct()
                .map(column ->
                        "Some values of " + column + " could not be stored as they came; see " + ISSUES.name() + ".");
    }

    private void adoptGeneration() {
        contents().keepIssuesIn(context.issuesGeneration());
    }

    private void scan(List<String> columns, BiConsumer<IssueKey, Row> visitor) {
        items().scanIssues(mapping().issueTables(), columns, row -> visitor.accept(ItemTable.issueKeyOf(row), row));
    }

    private ItemTable items() {
        return new ItemTable(context.destination(), mapping());
    }

    private Mapping mapping() {
        return committer.state().mapping();
    }

    private TableContents contents() {
        return committer.state().contents();
    }

    /** Keeps one column's issues in step with the values that are patched into it, and commits them in batches. */
    public final class ColumnPatch {
        private final String table = mapping().table();
        private final String column;
        private final Map<Row, Row> stored = new HashMap<>();
        private final List<Row> changedKeys = new ArrayList<>();
        private final List<Row> raised = new ArrayList<>();

        private ColumnPatch(String column) {
            this.column = column;
            if (mayExist()) {
                scan(List.of("raw_value", "reason"), (key, row) -> {
                    if (key.table().equals(table) && key.column().equals(column)) {
                        stored.put(row.prefix(ISSUES.keySize()), row);
                    }
                });
            }
        }

        /** @param wanted the value's issue, or none */
        public void put(int id, long ordinal, List<Row> wanted) {
            Row key = items().issueRow(table, id, column, ordinal);
            if (!Objects.equals(stored.get(key), wanted.isEmpty() ? null : wanted.get(0))) {
                changedKeys.add(key);
                raised.addAll(wanted);
                if (changedKeys.size() >= context.commits().maxItems()) {
                    flush();
                }
            }
        }

        public void flush() {
            if (!changedKeys.isEmpty()) {
                adoptGeneration();
                committer.commit(List.of(Write.replace(ISSUES, List.copyOf(changedKeys), List.copyOf(raised))));
                changedKeys.clear();
                raised.clear();
            }
        }
    }
}
