package io.spsync.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Statement;

/** Streams new rows through LOAD DATA LOCAL, which the server stores while the next are written. */
final class LoadData {
    /** Below this, the savepoint costs more than is gained. */
    private static final int MIN_ROWS = 50;

    private static final int CHUNK_CHARS = 60_000;

    private LoadData() {}

    /**
     * False, with nothing stored, when INSERT must take the rows. LOAD DATA only warns where it cuts a value or passes
     * over a row, and would store one too long to be read back.
     */
    static boolean tryInsert(Session session, Table table, List<Row> rows, long maxRowChars) throws SQLException {
        if (rows.size() < MIN_ROWS || rows.stream().anyMatch(row -> textChars(row) > maxRowChars)) {
            return false;
        }
        Savepoint before = session.connection().setSavepoint();
        try (java.sql.Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            statement.unwrap(Statement.class).setLocalInfileInputStream(lines(rows.iterator()));
            int stored = statement.executeUpdate("LOAD DATA LOCAL INFILE 'rows' INTO TABLE "
                    + session.dialect().tableName(table.name()) + " CHARACTER SET utf8mb4 ("
                    + Sql.names(table.columns()) + ")");
            if (stored == rows.size() && statement.getWarnings() == null) {
                return true;
            }
        }
        session.connection().rollback(before);
        return false;
    }

    private static long textChars(Row row) {
        long chars = 0;
        for (int i = 0; i < row.size(); i++) {
            chars += row.get(i) instanceof String text ? text.length() : 0;
        }
        return chars;
    }

    @SuppressWarnings("JdkObsolete")
    private static InputStream lines(Iterator<Row> rows) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private final StringBuilder chunk = new StringBuilder();

            @Override
            public boolean hasMoreElements() {
                return rows.hasNext();
            }

            @Override
            public InputStream nextElement() {
                chunk.setLength(0);
                while (rows.hasNext() && chunk.length() < CHUNK_CHARS) {
                    Row row = rows.next();
                    for (int i = 0; i < row.size(); i++) {
                        chunk.append(field(row.get(i))).append(i + 1 < row.size() ? '\t' : '\n');
                    }
                }
                return new ByteArrayInputStream(chunk.toString().getBytes(UTF_8));
            }
        });
    }

    private static String field(@Nullable Object value) {
        if (value instanceof String text) {
            return text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n");
        }
        if (value instanceof Boolean yes) {
            return yes ? "1" : "0";
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value == null ? "\\N" : Literals.text(value);
    }
}
