package io.spsync.lake.table;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Row;
import io.spsync.lake.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/** Joins a table's files into one, by copying their row groups without decoding them. */
public final class ParquetJoin {
    private final Storage storage;
    private final TableVersion version;
    private final MessageType schema;

    public ParquetJoin(Storage storage, TableVersion version) {
        this.storage = storage;
        this.version = version;
        this.schema = ParquetValues.schema(version.shape());
    }

    /** Gives the files that were joined: the table's own or, for one that lacks a column, a new copy that has it. */
    public List<DataFile> into(Path target) {
        Comparator<Row> keys = KeyOrder.ofFirst(version.shape().table().keySize());
        List<DataFile> joined = new ArrayList<>(version.files());
        joined.sort(Comparator.comparing(file -> file.bounds().lower(), keys));
        try (ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(target),
                schema,
                ParquetFileWriter.Mode.OVERWRITE,
                0,
                0,
                null,
                ParquetProperties.builder().build())) {
            writer.start();
            for (int at = 0; at < joined.size(); at++) {
                if (!append(joined.get(at), writer)) {
                    joined.set(at, widened(joined.get(at)));
                    if (!append(joined.get(at), writer)) {
                        throw new IllegalStateException("A new file has another schema than its table");
                    }
                }
            }
            writer.end(Map.of());
            return joined;
        } catch (IOException failure) {
            throw noRoom(failure);
        }
    }

    public static SyncException noRoom(IOException failure) {
        return new SyncException(
                ErrorCode.DESTINATION_REFUSED,
                "Could not assemble a table in the temporary folder " + System.getProperty("java.io.tmpdir") + " ("
                        + failure.getMessage() + ").",
                "Make room there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER.",
                failure);
    }

    private boolean append(DataFile file, ParquetFileWriter writer) throws IOException {
        try (ParquetFileReader reader = open(file)) {
            boolean fits = reader.getFileMetaData().getSchema().equals(schema);
            if (fits) {
                reader.appendTo(writer);
            }
            return fits;
        }
    }

    private ParquetFileReader open(DataFile file) {
        try {
            return ParquetFileReader.open(
                    new ParquetRows.Stored(storage, file),
                    ParquetReadOptions.builder(ParquetValues.NO_SETTINGS).build());
        } catch (IOException | RuntimeException failure) {
            throw Failures.unreadable("the file " + storage.uri() + "/" + file.path(), failure);
        }
    }

    private DataFile widened(DataFile file) {
        ParquetDraft draft = new ParquetDraft(version.shape());
        try (ParquetRows rows = new ParquetRows(storage, file, version.shape())) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                draft.add(row);
            }
        }
        return draft.store(storage, version.newFile());
    }
}
