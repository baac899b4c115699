package io.spsync.lake.table;

import io.spsync.core.destination.Row;
import io.spsync.lake.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a run of rows as files that are cheap to hold in memory and to rewrite. */
final class FileRoller {
    static final int FULL_ROWS = 25_000;
    private static final long FULL_BYTES = 16 << 20;
    private static final int ROWS_BETWEEN_WEIGHINGS = 32;
    private static final int LONG_ROW = 16 << 10;

    private final Storage storage;
    private final TableVersion version;
    private final List<DataFile> written = new ArrayList<>();
    private long expected;
    private @Nullable ParquetDraft draft;

    FileRoller(Storage storage, TableVersion version, long expectedRows) {
        this.storage = storage;
        this.version = version;
        this.expected = expectedRows;
    }

    /** Whether it is better to rewrite the file with more rows than to start one beside it. */
    static boolean isSmall(DataFile file) {
        return file.rows() < FULL_ROWS / 2 && file.bytes() < FULL_BYTES / 8;
    }

    static long textLength(Row row) {
        long length = 0;
        for (int column = 0; column < row.size(); column++) {
            length += row.get(column) instanceof String text ? text.length() : 0;
        }
        return length;
    }

    void add(Row row) {
        if (draft == null) {
            draft = new ParquetDraft(version.shape());
        }
        draft.add(row);
        expected--;
        long bytes = draft.rows() % ROWS_BETWEEN_WEIGHINGS == 0 || textLength(row) > LONG_ROW ? draft.bytes() : 0;
        // A full file takes a short remainder too. Otherwise each row added to it would split off a sliver.
        boolean full = draft.rows() >= FULL_ROWS || bytes >= FULL_BYTES;
        if ((full && expected * 2 >= draft.rows()) || bytes >= 2 * FULL_BYTES) {
            store();
        }
    }

    void expectOneFewer() {
        expected--;
    }

    List<DataFile> finish() {
        store();
        return written;
    }

    private void store() {
        if (draft != null) {
            written.add(draft.store(storage, version.newFile()));
            draft = null;
        }
    }
}
