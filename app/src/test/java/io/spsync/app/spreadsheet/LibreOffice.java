package io.spsync.app.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/** A file as LibreOffice Calc understands it. */
public record LibreOffice(Element document) {
    /** Comma, double quote, UTF-8, US English; recognise dates and evaluate formulas, as Excel does. */
    private static final String AS_EXCEL = "--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true";

    /** @param type such as float, date, percentage or string; empty for a blank */
    public record Cell(String type, String value, String shown) {}

    public static LibreOffice open(Path file) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(file.getParent(), "calc");
        List<String> command = new ArrayList<>(List.of(
                "soffice",
                "-env:UserInstallation=" + file.resolveSibling("profile").toUri(),
                "--headless"));
        if (file.toString().endsWith(".csv")) {
            command.add(AS_EXCEL);
        }
        command.addAll(List.of("--convert-to", "fods", "--outdir", folder.toString(), file.toString()));
        Process calc;
        try {
            calc = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
        } catch (IOException missing) {
            throw Servers.missing("Run `scripts/engines install libreoffice`.", missing);
        }
        try {
            assertThat(calc.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            calc.destroy();
        }
        Path flat = folder.resolve(file.getFileName().toString().replaceFirst("\\.\\w+$", ".fods"));
        assertThat(flat).as(Files.readString(folder.resolve("log"))).exists();
        return new LibreOffice(Jsoup.parse(Files.readString(flat), Parser.xmlParser()));
    }

    public List<String> sheets() {
        return document.select("table|table").eachAttr("table:name");
    }

    public List<String> filterRanges() {
        return document.select("table|database-range[table:display-filter-buttons=true]")
                .eachAttr("table:target-range-address");
    }

    public boolean hasFormulas() {
        return !document.select("[table:formula]").isEmpty();
    }

    /** The rows below the header, by heading. */
    public List<Map<String, Cell>> rows(int sheet) {
        List<List<Cell>> all = document.select("table|table").get(sheet).select("table|table-row").stream()
                .map(LibreOffice::cells)
                .filter(row -> row.stream().anyMatch(cell -> !cell.type().isEmpty()))
                .toList();
        List<Map<String, Cell>> rows = new ArrayList<>();
        for (List<Cell> row : all.subList(1, all.size())) {
            Map<String, Cell> named = new LinkedHashMap<>();
            for (int i = 0; i < all.get(0).size() && !all.get(0).get(i).type().isEmpty(); i++) {
                assertThat(named.put(all.get(0).get(i).shown(), row.get(i))).isNull();
            }
            rows.add(named);
        }
        return rows;
    }

    private static List<Cell> cells(Element row) {
        List<Cell> cells = new ArrayList<>();
        for (Element cell : row.children()) {
            String shown = cell.select("text|p").stream().map(LibreOffice::text).collect(Collectors.joining("\n"));
            String value =
                    cell.attr("office:value") + cell.attr("office:date-value") + cell.attr("office:boolean-value");
            cells.addAll(Collections.nCopies(
                    count(cell, "table:number-columns-repeated"),
                    new Cell(cell.attr("office:value-type"), value, shown)));
        }
        return cells;
    }

    private static String text(Element paragraph) {
        StringBuilder text = new StringBuilder();
        paragraph.traverse((node, depth) -> text.append(
                node instanceof TextNode words
                        ? words.getWholeText()
                        : node.nodeName().equals("text:s") ? " ".repeat(count((Element) node, "text:c")) : ""));
        return text.toString();
    }

    private static int count(Element element, String attribute) {
        return element.hasAttr(attribute) ? Integer.parseInt(element.attr(attribute)) : 1;
    }
}
