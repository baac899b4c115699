package io.spsync.lance;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Rows as the stream that Lance reads. Arrow's own reader of bytes will not do: it aligns decimals to 8 bytes, and
 * Lance aborts the process unless they are aligned to 16.
 */
final class OneBatch extends ArrowReader {
    private final Schema schema;
    private boolean given;

    private OneBatch(Schema schema) {
        super(OpenTable.MEMORY);
        this.schema = schema;
    }

    /** Lance takes the stream over, and frees the rows' buffers. */
    static ArrowArrayStream stream(Schema schema, List<Column> columns, List<Row> rows) throws IOException {
        OneBatch reader = new OneBatch(schema);
        // Filled now, since a failure while Lance reads would abort the process too.
        ArrowCells.fill(reader.getVectorSchemaRoot(), columns, rows);
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(OpenTable.MEMORY);
        Data.exportArrayStream(OpenTable.MEMORY, reader, stream);
        return stream;
    }

    @Override
    public boolean loadNextBatch() {
        boolean first = !given;
        given = true;
        return first;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected Schema readSchema() {
        return schema;
    }
}
