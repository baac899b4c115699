package io.spsync.lake.table;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.lake.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** A Parquet file in the making, in memory. */
public final class ParquetDraft {
    private static final int ROWS_BETWEEN_PAGE_CHECKS = 16;

    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private final ParquetWriter<Row> writer;
    private final @Nullable Object[] lower;
    private final @Nullable Object[] upper;
    private long rows;

    public ParquetDraft(TableShape shape) {
        lower = new Object[shape.table().keySize()];
        upper = new Object[lower.length];
        try {
            // Snappy and the first version's encodings are what every reader knows.
            writer = new Builder(new InMemory(content), shape)
                    .withConf(ParquetValues.NO_SETTINGS)
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    // By default a page takes a hundred rows at least, however long their texts are.
                    .withMinRowCountForPageSizeCheck(1)
                    .withMaxRowCountForPageSizeCheck(ROWS_BETWEEN_PAGE_CHECKS)
                    .withSizeStatisticsEnabled(false)
                    .withStatisticsTruncateLength(256)
                    .build();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public void add(Row row) {
        for (int column = 0; column < lower.length; column++) {
            Object value = row.get(column);
            if (lower[column] == null || KeyOrder.compare(value, lower[column]) < 0) {
                lower[column] = value;
            }
            if (KeyOrder.compare(value, upper[column]) > 0) {
                upper[column] = value;
            }
        }
        try {
            writer.write(row);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        rows++;
    }

    long rows() {
        return rows;
    }

    /** Roughly, so far. */
    long bytes() {
        return writer.getDataSize();
    }

    public DataFile store(Storage storage, String path) {
        try {
            writer.close();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        storage.write(path, content.toByteArray());
        return new DataFile(path, content.size(), rows, KeyBounds.of(lower.length, at -> lower[at], at -> upper[at]));
    }

    private static final class Builder extends ParquetWriter.Builder<Row, Builder> {
        private final TableShape shape;

        Builder(OutputFile file, TableShape shape) {
            super(file);
            this.shape = shape;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // Yet abstract.
        protected WriteSupport<Row> getWriteSupport(Configuration unused) {
            return new RowSupport(shape);
        }
    }

    private static final class RowSupport extends WriteSupport<Row> {
        private final TableShape shape;

        @SuppressWarnings("NullAway.Init")
        private RecordConsumer out;

        RowSupport(TableShape shape) {
            this.shape = shape;
        }

        @Override
        @SuppressWarnings("deprecation") // Yet abstract.
        public WriteContext init(Configuration unused) {
            return new WriteContext(ParquetValues.schema(shape), Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer) {
            out = consumer;
        }

        @Override
        public void write(Row row) {
            List<Column> columns = shape.table().columns();
            out.startMessage();
            for (int at = 0; at < columns.size(); at++) {
                Object value = row.get(at);
                if (value != null) {
                    Column column = columns.get(at);
                    out.startField(column.name(), at);
                    ParquetValues.write(column.type(), value, out);
                    out.endField(column.name(), at);
                }
            }
            out.endMessage();
        }
    }

    private record InMemory(ByteArrayOutputStream content) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return new DelegatingPositionOutputStream(content) {
                @Override
                public long getPos() {
                    return content.size();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return create(blockSizeHint);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
