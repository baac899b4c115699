package io.spsync.app.spreadsheet;

import static java.util.Objects.requireNonNull;

import io.spsync.app.output.Formats;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams a workbook. Texts are inline strings, which are never formulas and need no table in memory. */
final class XlsxWriter implements SheetWriter {
    private static final int ROWS_A_FLUSH = 200;
    private static final int NAME_LENGTH = 31;
    private static final int EXACT_DIGITS = 15;
    private static final int NARROWEST = 12;
    private static final int WIDEST = 40;
    private static final int FILTER_BUTTON = 4;

    /** Before it, Excel's calendar has a 29 February 1900 that other programs lack. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    /** An apostrophe is allowed inside a name, but the library does not escape it in the filter's range. */
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[\\\\/?*\\[\\]:'\\p{Cntrl}]");

    /** What XML cannot hold, and an underscore that would be read as the start of such a character's escape. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]|_(?=x\\p{XDigit}{4}_)");

    private final Workbook workbook;
    private final CellNotes notes;
    private final int rowsASheet;

    /** In lower case. Excel reserves the first. */
    private final Set<String> names = new HashSet<>(Set.of("history"));

    private @Nullable Worksheet sheet;
    private String title = "";
    private List<Heading> headings = List.of();
    private int rows;
    private int flushed;

    XlsxWriter(OutputStream out, CellNotes notes, int rowsASheet) {
        this.workbook = new Workbook(out, "SPSync", null);
        this.notes = notes;
        this.rowsASheet = rowsASheet;
    }

    @Override
    public void startSheet(String newTitle, List<Heading> newHeadings) throws IOException {
        endSheet();
        title = newTitle;
        headings = newHeadings;
        rows = 0;
        flushed = 0;
        Worksheet next = workbook.newWorksheet(freeName());
        sheet = next;
        next.freezePane(0, 1);
        for (int i = 0; i < headings.size(); i++) {
            Heading heading = headings.get(i);
            int width = Math.max(heading.title().length(), heading.format().length()) + FILTER_BUTTON;
            next.width(i, Math.min(Math.max(width, NARROWEST), WIDEST));
            text(next, i, heading.title());
            next.style(0, i).bold().set();
        }
    }

    @Override
    public void row(List<@Nullable Object> cells) throws IOException {
        if (rows == rowsASheet) {
            startSheet(title, headings);
            notes.add(title + " has more rows than a sheet holds, and goes on in the sheet '"
                    + requireNonNull(sheet).getName() + "'.");
        }
        Worksheet current = requireNonNull(sheet);
        rows++;
        for (int i = 0; i < cells.size(); i++) {
            cell(current, i, cells.get(i));
        }
        if (rows - flushed == ROWS_A_FLUSH) {
            flush(current);
        }
    }

    @Override
    public void close() throws IOException {
        endSheet();
        workbook.finish();
    }

    private void cell(Worksheet current, int column, @Nullable Object value) {
        if (value instanceof String text) {
            text(current, column, text);
        } else if (value instanceof Boolean flag) {
            current.value(rows, column, flag);
        } else if (value instanceof Number number) {
            if (number instanceof BigDecimal amount
                    && amount.stripTrailingZeros().precision() > EXACT_DIGITS) {
                note(current, column, "Excel rounds an amount to 15 digits.");
            }
            current.value(rows, column, number);
        } else if (value != null) {
            LocalDateTime time = value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
            if (time.toLocalDate().isBefore(FIRST_DAY)) {
                note(current, column, "Excel has no dates before March 1900, so these are text.");
                text(current, column, value.toString());
            } else {
                current.value(rows, column, time);
            }
        }
    }

    private void text(Worksheet current, int column, String whole) {
        String text = whole;
        if (whole.length() > MOST_CHARACTERS) {
            String mark = " [cut from " + Formats.count(whole.length(), "character") + "]";
            text = start(whole, MOST_CHARACTERS - mark.length()) + mark;
            note(
                    current,
                    column,
                    "the text is longer than a cell of Excel holds, and was cut. A .csv file keeps it whole.");
        }
        String escaped = ESCAPED.matcher(text)
                .replaceAll(found -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(found.group().charAt(0)) + "_");
        if (escaped.equals(escaped.strip()) && escaped.indexOf('\n') < 0) {
            current.inlineString(rows, column, escaped);
        } else {
            // Only this form asks readers to keep white space.
            current.inlineString(
                    rows, column, RichText.builder().run(escaped).end().build());
        }
    }

    private void note(Worksheet current, int column, String what) {
        notes.add(current.getName(), headings.get(column), rows + 1L, what);
    }

    private void flush(Worksheet current) throws IOException {
        for (int i = 0; i < headings.size() && rows > flushed; i++) {
            if (!headings.get(i).format().isEmpty()) {
                current.range(flushed + 1, i, rows, i)
                        .style()
                        .format(headings.get(i).format())
                        .set();
            }
        }
        current.flush();
        flushed = rows;
    }

    private void endSheet() throws IOException {
        if (sheet != null) {
            flush(sheet);
            sheet.setAutoFilter(0, 0, rows, headings.size() - 1);
            sheet.finish();
        }
    }

    private String freeName() {
        String plain =
                NOT_IN_NAMES.matcher(title).replaceAll(found -> found.group().equals("'") ? "’" : "-");
        for (int attempt = 1; ; attempt++) {
            String suffix = attempt == 1 ? "" : " (" + attempt + ")";
            String name = start(plain, NAME_LENGTH - suffix.length()) + suffix;
            if (names.add(name.toLowerCase(Locale.ROOT))) {
                return name;
            }
        }
    }

    /** Never ends within a surrogate pair. */
    private static String start(String text, int length) {
        return text.length() <= length
                ? text
                : text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }
}
