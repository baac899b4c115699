package io.spsync.graph.items;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.graph.http.GraphClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Completes rows with what a page of items lacks: folders, files' hashes and hidden columns. It serves one read. */
final class ItemDetails implements AutoCloseable {
    private final boolean library;
    private final FolderPaths folders;
    private final FileHashes hashes;
    private final List<SelectedValues> selected = new ArrayList<>();
    private int folderColumn = -1;

    ItemDetails(GraphClient client, ReadPlan plan, Consumer<String> warnings) {
        library = plan.list().library();
        folders = new FolderPaths(client, plan.list(), warnings);
        hashes = new FileHashes(client, plan.list(), warnings);
        for (int i = 0; i < plan.columns().size(); i++) {
            SourceColumn column = plan.columns().get(i);
            if (BuiltIns.isFolder(column)) {
                folderColumn = i;
            } else if (SelectedValues.suits(column)) {
                selected.add(new SelectedValues(client, plan.list(), column, i));
            }
        }
    }

    /** Whether the rows are given their folders. */
    boolean locates() {
        return library || folderColumn >= 0;
    }

    void fill(List<RawItem> rows, boolean fullRead) {
        if (locates()) {
            folders.fill(rows);
        }
        if (library) {
            hashes.fill(rows, fullRead);
        }
        if (folderColumn >= 0) {
            for (RawItem row : rows) {
                row.values[folderColumn] = row.folderPath == null ? null : new Value.Text(row.folderPath);
            }
        }
        selected.forEach(column -> column.fill(rows));
    }

    @Override
    public void close() {
        folders.close();
        hashes.close();
        selected.forEach(SelectedValues::close);
    }
}
