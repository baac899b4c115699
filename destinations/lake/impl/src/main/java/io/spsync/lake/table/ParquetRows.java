package io.spsync.lake.table;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.lake.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads a shape's columns from one file, a row group at a time. A column that the file lacks is null. */
public final class ParquetRows implements AutoCloseable {
    private final String subject;
    private final int width;
    private final ParquetFileReader file;
    private final MessageType wanted;
    private final List<Source> sources = new ArrayList<>();
    private List<ColumnReader> readers = List.of();
    private long leftInGroup;

    private record Source(int position, Function<ColumnReader, Object> value) {}

    public ParquetRows(Storage storage, DataFile data, TableShape shape) {
        subject = "the file " + storage.uri() + "/" + data.path();
        List<Column> columns = shape.table().columns();
        width = columns.size();
        try {
            file = ParquetFileReader.open(
                    new Stored(storage, data),
                    ParquetReadOptions.builder(ParquetValues.NO_SETTINGS)
                            .usePageChecksumVerification()
                            .build());
            Map<String, Type> stored = fieldsByColumn(file.getFileMetaData().getSchema(), shape);
            List<Type> fields = new ArrayList<>();
            for (int position = 0; position < width; position++) {
                Column column = columns.get(position);
                Type field = stored.get(column.name());
                if (field != null) {
                    fields.add(field);
                    sources.add(new Source(position, ParquetValues.reading(column.type(), field.asPrimitiveType())));
                }
            }
            wanted = new MessageType("table", fields);
            file.setRequestedSchema(wanted);
        } catch (IOException | RuntimeException failure) {
            throw Failures.unreadable(subject, failure);
        }
    }

    public long count() {
        return file.getRecordCount();
    }

    /** Null after the last. */
    public @Nullable Row next() {
        try {
            while (leftInGroup == 0) {
                if (!nextGroup()) {
                    return null;
                }
            }
            leftInGroup--;
            @Nullable Object[] values = new Object[width];
            for (int at = 0; at < readers.size(); at++) {
                ColumnReader reader = readers.get(at);
                if (reader.getCurrentDefinitionLevel() == reader.getDescriptor().getMaxDefinitionLevel()) {
                    Source source = sources.get(at);
                    values[source.position()] = source.value().apply(reader);
                }
                reader.consume();
            }
            return Row.of(values);
        } catch (IOException | RuntimeException failure) {
            throw Failures.unreadable(subject, failure);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw Failures.unreadable(subject, failure);
        }
    }

    private boolean nextGroup() throws IOException {
        PageReadStore pages = file.readNextRowGroup();
        if (pages == null) {
            return false;
        }
        ColumnReadStore columns = new ColumnReadStoreImpl(
                pages,
                new DummyRecordConverter(wanted).getRootConverter(),
                wanted,
                file.getFileMetaData().getCreatedBy());
        List<ColumnReader> opened = new ArrayList<>();
        for (ColumnDescriptor column : wanted.getColumns()) {
            opened.add(columns.getColumnReader(column));
        }
        readers = opened;
        leftInGroup = pages.getRowCount();
        return true;
    }

    /** By id where both sides have ids, lest a column that was dropped and added again show its old values. */
    private static Map<String, Type> fieldsByColumn(MessageType stored, TableShape shape) {
        Map<Integer, String> names = new HashMap<>();
        shape.fieldIds().forEach((name, id) -> names.put(id, name));
        Map<String, Type> fields = new HashMap<>();
        for (Type field : stored.getFields()) {
            boolean byId = !names.isEmpty() && field.getId() != null;
            fields.put(
                    byId ? Objects.requireNonNullElse(names.get(field.getId().intValue()), "") : field.getName(),
                    field);
        }
        return fields;
    }

    record Stored(Storage storage, DataFile data) implements InputFile {
        @Override
        public long getLength() {
            return data.bytes();
        }

        @Override
        public SeekableInputStream newStream() {
            StoredBytes bytes = new StoredBytes(storage, data.path());
            return new DelegatingSeekableInputStream(bytes) {
                @Override
                public long getPos() {
                    return bytes.position();
                }

                @Override
                public void seek(long position) {
                    bytes.seek(position);
                }
            };
        }
    }
}
