package io.spsync.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.spsync.core.destination.Row;
import io.spsync.http.RestJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows as JSON lines, with the fields {@code c0}, {@code c1} and so on. Every value is text that a statement casts, so
 * no loader guesses a type, rounds a number or applies a zone.
 */
public final class TextRows {
    private final int width;
    private final byte[] lines;

    TextRows(int width, Stream<Row> rows) {
        this.width = width;
        List<String> names = names();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = RestJson.MAPPER.createGenerator(out)) {
            json.setRootValueSeparator(null);
            boolean first = true;
            for (Iterator<Row> each = rows.iterator(); each.hasNext(); first = false) {
                Row row = each.next();
                json.writeStartObject();
                for (int i = 0; i < width; i++) {
                    Object value = i < row.size() ? row.get(i) : null;
                    // The first line names every field, for a reader that learns them from the file.
                    if (value != null || first) {
                        json.writeStringField(names.get(i), value == null ? null : TextValues.text(value));
                    }
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.lines = out.toByteArray();
    }

    static String name(int index) {
        return "c" + index;
    }

    public List<String> names() {
        return IntStream.range(0, width).mapToObj(TextRows::name).toList();
    }

    public byte[] lines() {
        return lines;
    }

    int size() {
        return lines.length;
    }

    /** The same objects as one JSON array. */
    String array() {
        return "[" + new String(lines, UTF_8).stripTrailing().replace('\n', ',') + "]";
    }
}
