package io.spsync.app.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxWriterTest {
    @TempDir
    Path folder;

    @Test
    void nothingPastExcelsLimitsIsLostInSilence() throws Exception {
        Path file = folder.resolve("limits.xlsx");
        CellNotes notes = new CellNotes();
        List<Heading> headings = List.of(new Heading("Day", "yyyy-mm-dd"), Heading.text("Note"));
        try (OutputStream out = Files.newOutputStream(file);
                XlsxWriter writer = new XlsxWriter(out, notes, 300)) {
            writer.startSheet("Bob's [very] long list: of a/b things", headings);
            for (int i = 1; i <= 301; i++) {
                writer.row(List.of(LocalDate.of(2026, 1, 1).plusDays(i), "n" + i));
            }
            writer.startSheet("HISTORY", headings);
            writer.row(List.of(LocalDate.of(1899, 5, 6), "😀".repeat(20_000)));
            writer.row(List.of(LocalDate.of(1900, 3, 1), new BigDecimal("123456789012345.6789")));
            writer.startSheet("Empty", headings);
        }

        LibreOffice book = LibreOffice.open(file);
        assertThat(book.sheets())
                .containsExactly(
                        "Bob’s -very- long list- of a-b ", "Bob’s -very- long list- of  (2)", "HISTORY (2)", "Empty");
        assertThat(book.rows(0))
                .hasSize(300)
                .allMatch(row -> row.get("Day").type().equals("date"));
        assertThat(book.rows(1))
                .singleElement()
                .extracting(row -> row.get("Note").shown())
                .isEqualTo("n301");
        assertThat(book.rows(2).get(0).get("Day")).isEqualTo(new LibreOffice.Cell("string", "", "1899-05-06"));
        assertThat(book.rows(2).get(0).get("Note").shown())
                .hasSizeBetween(32_766, 32_767)
                .endsWith("😀 [cut from 40,000 characters]");
        assertThat(book.rows(2).get(1).get("Day").value()).isEqualTo("1900-03-01");
        assertThat(book.filterRanges())
                .hasSize(4)
                .first()
                .asString()
                .contains(".A1:")
                .endsWith(".B301");
        assertThat(notes.sentences())
                .satisfiesExactly(
                        note -> assertThat(note).contains("goes on in the sheet", "(2)"),
                        note -> assertThat(note).contains("column 'Day', 1 cell from row 2", "1900"),
                        note -> assertThat(note).contains("column 'Note', 1 cell from row 2", "was cut"),
                        note -> assertThat(note).contains("from row 3", "15 digits"));
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet2.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("ySplit=\"1\"", "state=\"frozen\"");
        }
    }
}
