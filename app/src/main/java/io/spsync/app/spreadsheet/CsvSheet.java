package io.spsync.app.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.spsync.app.output.Formats;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes one sheet as a CSV file in the form that Excel opens. */
final class CsvSheet implements SheetWriter {
    /** Without it, Excel reads the file in the computer's legacy code page. */
    private static final String BYTE_ORDER_MARK = "\ufeff";

    /** Where a formula could start: also after the other separator or a line break, for a reader that splits there. */
    private static final Pattern FORMULA =
            Pattern.compile("(^|[,;\\t\\r\\n])(?=[\\s\"]*[=＝]|[+\\-@＋－＠]\\S*[(|])|^(?=\\s*[+\\-@＋－＠])");

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final CsvWriter csv;
    private final Separator separator;
    private final CellNotes notes;
    private String title = "";
    private List<Heading> headings = List.of();
    private long rows;

    CsvSheet(OutputStream out, Separator separator, CellNotes notes) throws IOException {
        out.write(BYTE_ORDER_MARK.getBytes(UTF_8));
        this.csv = CsvWriter.builder().fieldSeparator(separator.field).build(out);
        this.separator = separator;
        this.notes = notes;
    }

    @Override
    public void startSheet(String newTitle, List<Heading> newHeadings) {
        title = newTitle;
        headings = newHeadings;
        csv.writeRecord(headings.stream().map(heading -> inert(heading.title())).toList());
    }

    @Override
    public void row(List<@Nullable Object> cells) {
        if (++rows == MOST_ROWS + 1) {
            notes.add("The file has every row, but Excel opens only the first " + Formats.number(MOST_ROWS)
                    + ". An .xlsx file spreads them over sheets.");
        }
        String[] fields = new String[cells.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = field(cells.get(i));
            if (fields[i].length() > MOST_CHARACTERS) {
                notes.add(
                        title,
                        headings.get(i),
                        rows + 1,
                        "the file has the whole text, but it is longer than a cell of Excel holds.");
            }
        }
        csv.writeRecord(fields);
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }

    private String field(@Nullable Object value) {
        if (value instanceof String text) {
            return inert(text);
        } else if (value instanceof Number number) {
            return new BigDecimal(number.toString())
                    .stripTrailingZeros()
                    .toPlainString()
                    .replace('.', separator.decimal);
        } else if (value instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        } else if (value instanceof LocalDateTime time) {
            return TIME.format(time);
        }
        return value == null ? "" : value.toString();
    }

    private static String inert(String text) {
        return FORMULA.matcher(text).replaceAll("$1'");
    }
}
