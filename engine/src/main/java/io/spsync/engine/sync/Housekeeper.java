package io.spsync.engine.sync;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.plan.Layout;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.rows.StrayRows;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Removes what the copy should no longer hold: excluded values, purged rows, and child rows without a parent. */
final class Housekeeper {
    private final Job job;
    private final String table;

    Housekeeper(Job job) {
        this.job = job;
        this.table = job.main().name();
    }

    void erase() {
        Mapping mapping = job.state().mapping;
        List<MappedColumn> erasing = mapping.columns().stream()
                .filter(column -> column.status() == Status.ERASING)
                .toList();
        if (erasing.isEmpty()) {
            return;
        }
        Set<String> names =
                erasing.stream().flatMap(column -> column.names().stream()).collect(Collectors.toSet());
        List<Column> columns = erasing.stream()
                .filter(column -> !column.type().multiple())
                .flatMap(column -> Layout.columnsOf(column).stream())
                .toList();
        blank(Layout.mainTable(table, present(table, columns)));
        String history = mapping.history();
        if (history != null) {
            blank(Layout.childTable(history, present(history, columns)));
        }
        mapping.formerTables().forEach(former -> blankFormer(former, names));
        for (Table child : job.survey().allChildren()) {
            if (names.contains(child.name())) {
                deleteChildren(child, new RoaringBitmap());
            }
        }
        deleteIssues(issue -> names.contains(issue.require(2, String.class)));
        job.state().mapping = mapping.with(mapping.columns().stream()
                .map(column -> column.status() == Status.ERASING ? column.with(Status.ERASED) : column)
                .toList());
        job.ledger().save();
    }

    void purge() {
        RoaringBitmap marked = RowIds.scan(job.destination(), table).deleted();
        Keys.inChunks(marked, job.batchSize(), ids -> job.ledger().commit(removal(job, ids)));
        job.tally().count(new RoaringBitmap(), new RoaringBitmap(), marked);
        job.state().owesPurge = false;
    }

    void removeOrphans() {
        StrayRows strays = straysOf(job.main());
        RoaringBitmap parents = RowIds.scan(job.destination(), table, strays).all();
        strays.flush();
        for (Table child : job.survey().allChildren()) {
            deleteChildren(child, parents);
        }
        deleteIssues(issue -> !parents.contains(Keys.idAt(issue, 1)));
    }

    /** Notes whether the list's last issue has gone, lest a table that is rightly empty be taken for an emptied one. */
    void recountIssues() {
        ListState state = job.state();
        if (job.ledger().removedIssues()) {
            state.hasIssues = false;
            job.destination().scan(OwnTables.ISSUES.select(List.of()), issue -> state.hasIssues |= owns(issue));
        }
    }

    /** The parent goes last, so that a stop part-way leaves it there to be found again. */
    static List<Write> removal(Job job, List<Integer> ids) {
        List<Row> keys = Keys.of(ids);
        Stream<Write> issues = Stream.ofNullable(job.state().mapping.history())
                .filter(history -> job.state().issuesGeneration != 0)
                .map(history -> Write.delete(OwnTables.ISSUES, Keys.ofIssues(history, ids)));
        Stream<Write> rows = Stream.concat(job.survey().allChildren().stream(), Stream.of(job.main()))
                .map(table -> Write.delete(table, keys));
        return Stream.concat(issues, rows).toList();
    }

    private List<Column> present(String in, List<Column> columns) {
        return columns.stream()
                .filter(column -> job.survey().has(in, column.name()))
                .toList();
    }

    private boolean owns(Row issue) {
        return job.state().mapping.issueTables().contains(issue.require(0, String.class));
    }

    private void blank(Table erased) {
        if (erased.columns().size() == erased.keySize()) {
            return;
        }
        Patches patches = new Patches(job, erased);
        job.destination().scan(erased, row -> {
            Row blank = row.prefix(erased.keySize()).prefix(row.size());
            if (!row.equals(blank)) {
                patches.add(blank);
            }
        });
        patches.flush();
    }

    /** Its columns may have had other types, so it is not read for their values. */
    private void blankFormer(String former, Set<String> names) {
        List<Column> columns = job.destination().describe(former).stream()
                .flatMap(stored -> stored.columns().stream())
                .filter(names::contains)
                .map(name -> Column.nullable(name, DataType.TEXT))
                .toList();
        if (!columns.isEmpty()) {
            Table erased = Layout.mainTable(former, columns);
            Patches patches = new Patches(job, erased);
            job.destination().scan(erased.select(List.of()), key -> patches.add(key.prefix(1 + columns.size())));
            patches.flush();
        }
    }

    private StrayRows straysOf(Table holder) {
        return new StrayRows(holder, job.batchSize(), job.ledger()::commit);
    }

    private void deleteChildren(Table child, RoaringBitmap spared) {
        StrayRows strays = straysOf(child);
        RoaringBitmap owners = RoaringBitmap.andNot(RowIds.owners(job.destination(), child, strays), spared);
        strays.flush();
        Keys.inChunks(owners, job.batchSize(), ids -> job.ledger().commit(List.of(Write.delete(child, Keys.of(ids)))));
    }

    private void deleteIssues(Predicate<Row> unwanted) {
        if (job.state().issuesGeneration == 0) {
            return;
        }
        List<Row> keys = new ArrayList<>();
        Runnable flush = () -> {
            job.ledger().commit(List.of(Write.delete(OwnTables.ISSUES, List.copyOf(keys))));
            keys.clear();
        };
        job.destination().scan(OwnTables.ISSUES.select(List.of()), issue -> {
            if (owns(issue) && unwanted.test(issue) && keys.add(issue) && keys.size() >= job.batchSize()) {
                flush.run();
            }
        });
        flush.run();
    }
}
