package io.spsync.bench;

import io.spsync.sandbox.SandboxServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A million rows from SQLite to a workbook and to a CSV file. */
final class Exports {
    private static final int ROWS = Bench.ITEMS * 5;

    private Exports() {}

    static void measure() throws Exception {
        Workload work = new Workload(ROWS);
        Product product;
        try (SandboxServer sandbox = SandboxServer.start(work.site().tenant())) {
            product = Product.of(sandbox.graphUrl(), work.site(), Store.onDisk("sqlite"), "Orders");
            product.firstLoad(ROWS).seconds();
        }
        for (String ending : List.of("xlsx", "csv")) {
            Path file = Bench.SCRATCH.resolve("orders." + ending);
            double seconds = new Trial(BenchStep.NOTHING, () -> product.export("Orders", file)).seconds();
            long rows = (ending.equals("csv") ? lines(file) : sheetRows(file)) - 1;
            if (rows != ROWS) {
                throw new IllegalStateException(file + " has " + rows + " rows, not " + ROWS);
            }
            Bench.fact(
                    String.format(Locale.ROOT, "Export of %,d rows to %s", ROWS, ending),
                    String.format(
                            Locale.ROOT,
                            "%.3g s, %d MB of memory at most, a file of %d MB",
                            seconds,
                            product.peakKilobytes().get() / 1024,
                            Files.size(file) >> 20));
        }
    }

    /** No value of the workload has a line break. */
    private static long lines(Path csv) throws IOException {
        try (Stream<String> lines = Files.lines(csv)) {
            return lines.count();
        }
    }

    private static long sheetRows(Path workbook) throws IOException, XMLStreamException {
        try (ZipFile zip = new ZipFile(workbook.toFile());
                InputStream sheet = zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))) {
            XMLStreamReader xml = XMLInputFactory.newDefaultFactory().createXMLStreamReader(sheet);
            long rows = 0;
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("row")) {
                    rows++;
                }
            }
            return rows;
        }
    }
}
