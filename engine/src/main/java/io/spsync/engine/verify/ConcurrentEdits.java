package io.spsync.engine.verify;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Folders;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.sync.PlannedList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Excuses the differences that an edit during the comparison explains: to the item, its folder or a lookup's target. */
final class ConcurrentEdits {
    private static final int CHUNK = 1000;

    private ConcurrentEdits() {}

    static void excuse(Findings findings, PlannedList list, ChangeWatches watches) {
        if (findings.ids().isEmpty()) {
            return;
        }
        SelectedList selected = list.selected();
        Layout layout = list.layout();
        Site site = selected.list().site();
        Set<Integer> changed = watches.changed(site, selected.list().id());
        changed.forEach(findings::excuse);

        Folders folders = new Folders(list.context().store(), selected.key());
        List<String> moving = changed.stream()
                .flatMap(id -> folders.get(id).stream())
                .map(Folders.Folder::path)
                .toList();
        Map<Layout.Field, Set<Integer>> targets = new HashMap<>();
        for (Layout.Field field : layout.fields()) {
            if (field.source().lookup() != null) {
                targets.put(field, watches.changed(site, field.source().lookup().listId()));
            }
        }
        targets.values().removeIf(Set::isEmpty);
        if (moving.isEmpty() && targets.isEmpty()) {
            return;
        }
        LargeItems large = list.context().store().list(selected.key()).value().largeItems();
        Batcher.forEach(findings.ids(), CHUNK, chunk -> {
            for (List<Integer> ids : large.split(chunk, Integer::intValue)) {
                StoredRows stored = new StoredRows(list.items(), layout, ids);
                for (int id : ids) {
                    if ((selected.list().library() && isUnder(stored, layout, id, moving))
                            || targets.entrySet().stream()
                                    .anyMatch(entry -> pointedAt(stored, layout, entry.getKey(), id)
                                            .anyMatch(entry.getValue()::contains))) {
                        findings.excuse(id);
                    }
                }
            }
        });
    }

    private static boolean isUnder(StoredRows stored, Layout layout, int id, List<String> folders) {
        return stored.main(id)
                .map(row -> row.get(layout.main().indexOf(StandardColumns.FOLDER_PATH), String.class))
                .filter(path -> folders.stream().anyMatch(folder -> ServerPaths.within(path, folder)))
                .isPresent();
    }

    private static Stream<Integer> pointedAt(StoredRows stored, Layout layout, Layout.Field field, int id) {
        Table child = field.child();
        Stream<Row> rows = child == null
                ? stored.main(id).stream()
                : stored.children(id, layout.children().indexOf(child)).stream();
        int column = (child == null ? layout.main() : child)
                .indexOf(field.columns().get(0).name());
        return rows.flatMap(row -> Stream.ofNullable(row.get(column, Long.class)))
                .map(Long::intValue);
    }
}
