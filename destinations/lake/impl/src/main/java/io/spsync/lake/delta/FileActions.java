package io.spsync.lake.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.StructType;
import io.spsync.core.destination.Table;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.KeyBounds;
import io.spsync.lake.table.TableShape;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Between a table's data files and the log's {@code add} actions. */
final class FileActions {
    private final Table table;
    private final StructType keySchema;

    FileActions(Table table) {
        this.table = table;
        this.keySchema = DeltaSchema.of(table.select(List.of()));
    }

    /** In a map that the caller may change. */
    Map<DataFile, AddFile> liveIn(Snapshot snapshot, Engine engine) {
        Map<DataFile, AddFile> files = new LinkedHashMap<>();
        ScanImpl scan = (ScanImpl) snapshot.getScanBuilder().build();
        for (Row row : Utils.intoRows(scan.getScanFiles(engine, true)).toInMemoryList()) {
            AddFile add = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
            files.put(fileOf(add), add);
        }
        return files;
    }

    AddFile adding(DataFile file) {
        Map<Column, Literal> lower = new HashMap<>();
        Map<Column, Literal> upper = new HashMap<>();
        Map<Column, Long> nulls = new HashMap<>();
        for (int at = 0; at < table.keySize(); at++) {
            Column column = keyColumn(at);
            literal(file.bounds().lower().get(at)).ifPresent(bound -> lower.put(column, bound));
            literal(file.bounds().upper().get(at)).ifPresent(bound -> upper.put(column, bound));
            nulls.put(column, 0L);
        }
        return new AddFile(AddFile.createAddFileRow(
                keySchema,
                file.path().substring(table.name().length() + 1),
                VectorUtils.stringStringMapValue(Map.of()),
                file.bytes(),
                System.currentTimeMillis(),
                true,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(new DataFileStatistics(file.rows(), lower, upper, nulls, Optional.empty()))));
    }

    private DataFile fileOf(AddFile add) {
        URI path = URI.create(add.getPath());
        if (path.isAbsolute()
                || path.getPath().startsWith("/")
                || path.getPath().contains("..")) {
            throw TableShape.refusal(table.name(), "it has files outside its folder");
        }
        if (add.getDeletionVector().isPresent()) {
            throw TableShape.refusal(table.name(), "another program has deleted rows with deletion vectors");
        }
        Optional<DataFileStatistics> statistics = add.getStats(keySchema);
        Map<Column, Literal> lower =
                statistics.map(DataFileStatistics::getMinValues).orElse(Map.of());
        Map<Column, Literal> upper =
                statistics.map(DataFileStatistics::getMaxValues).orElse(Map.of());
        return new DataFile(
                table.name() + "/" + path.getPath(),
                add.getSize(),
                statistics.map(DataFileStatistics::getNumRecords).orElse(DataFile.UNCOUNTED),
                KeyBounds.of(table.keySize(), at -> bound(lower, at), at -> bound(upper, at)));
    }

    /** Kernel gives a timestamp as a long too, so the column's type decides. */
    private @Nullable Object bound(Map<Column, Literal> bounds, int at) {
        Literal bound = bounds.get(keyColumn(at));
        return bound == null || !KeyBounds.areKept(table.columns().get(at)) ? null : bound.getValue();
    }

    private Column keyColumn(int at) {
        return new Column(table.columns().get(at).name());
    }

    private static Optional<Literal> literal(@Nullable Object bound) {
        return Optional.ofNullable(bound)
                .map(value ->
                        value instanceof Long number ? Literal.ofLong(number) : Literal.ofString(value.toString()));
    }
}
