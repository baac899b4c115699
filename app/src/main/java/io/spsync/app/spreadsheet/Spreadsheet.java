package io.spsync.app.spreadsheet;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelTable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the live rows of a copy's lists to a workbook or a CSV file, in flat memory. */
public final class Spreadsheet {
    private final Destination destination;
    private final CopyModel model;
    private final List<ModelTable> lists;

    /** @param warnings what is missing from the file, or differs from the copy */
    public record Written(int lists, long rows, List<String> warnings) {}

    /** @param list a table's name, or a list's title or internal name; null for every list */
    public Spreadsheet(Destination destination, CopyModel model, @Nullable String list) {
        this.destination = destination;
        this.model = model;
        List<ModelTable> all = model.tables().stream()
                .filter(table -> table.role() == ModelTable.Role.ITEMS)
                .toList();
        this.lists = list == null ? all : List.of(find(all, list.strip()));
    }

    /** A sheet for each list. It leaves the stream open. */
    public Written writeWorkbook(OutputStream out) throws IOException {
        CellNotes notes = new CellNotes();
        return write(new XlsxWriter(out, notes, SheetWriter.MOST_ROWS), notes);
    }

    /** It closes the stream. */
    public Written writeCsv(OutputStream out, Separator separator) throws IOException {
        if (lists.size() > 1) {
            throw SyncException.config(
                    "A CSV file holds one list, and the copy has " + lists.size() + ".",
                    "Write an .xlsx file, or name one with --list: " + names(lists) + ".");
        }
        CellNotes notes = new CellNotes();
        return write(new CsvSheet(out, separator, notes), notes);
    }

    private Written write(SheetWriter writer, CellNotes notes) throws IOException {
        long rows = 0;
        try (writer) {
            for (ModelTable list : lists) {
                rows += new ListSheet(destination, model, list).writeTo(writer);
            }
        } catch (UncheckedIOException failed) {
            throw failed.getCause();
        }
        return new Written(
                lists.size(),
                rows,
                Stream.of(
                                model.warnings().stream(),
                                lists.stream().flatMap(list -> list.unitWarnings().stream()),
                                notes.sentences().stream())
                        .flatMap(each -> each)
                        .toList());
    }

    private static ModelTable find(List<ModelTable> all, String word) {
        List<ModelTable> byTable = all.stream()
                .filter(table -> table.name().equalsIgnoreCase(word))
                .toList();
        List<ModelTable> found = !byTable.isEmpty()
                ? byTable
                : all.stream()
                        .filter(table -> table.displayName().equalsIgnoreCase(word)
                                || table.lists().stream()
                                        .anyMatch(list -> Stream.of(
                                                        list.title(),
                                                        list.name(),
                                                        list.listId().toString())
                                                .anyMatch(word::equalsIgnoreCase)))
                        .toList();
        if (found.size() != 1) {
            throw SyncException.config(
                    "The copy has " + (found.isEmpty() ? "no" : "more than one") + " list '" + word + "' to export.",
                    "Name it by its table: " + names(found.isEmpty() ? all : found) + ".");
        }
        return found.get(0);
    }

    private static String names(List<ModelTable> tables) {
        return tables.stream().map(ModelTable::name).collect(Collectors.joining(", "));
    }
}
