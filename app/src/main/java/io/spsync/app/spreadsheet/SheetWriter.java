package io.spsync.app.spreadsheet;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives sheets one after another, each row by row. */
interface SheetWriter extends Closeable {
    /** Excel's limit on a sheet, without its header. */
    int MOST_ROWS = 1_048_575;

    /** Excel's limit on a cell. */
    int MOST_CHARACTERS = 32_767;

    void startSheet(String title, List<Heading> headings) throws IOException;

    /** @param cells each a text, a number, a boolean, a {@code LocalDate} or a {@code LocalDateTime} */
    void row(List<@Nullable Object> cells) throws IOException;
}
