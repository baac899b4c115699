package io.spsync.lake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SampleCompany;
import io.spsync.testkit.store.Servers;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;

/** A format's Python package, run through a script of {@code src/test/python}. */
public final class PythonReader {
    private final String python;
    private final String engine;

    public PythonReader(String engine) {
        this.engine = engine;
        this.python = System.getenv("SPSYNC_TEST_" + engine.toUpperCase(Locale.ROOT));
        if (python == null) {
            throw Servers.missing(
                    "Run scripts/engines start " + engine + ", and eval its env.", new IllegalStateException(engine));
        }
    }

    /** The sample company, then a day's edits and deletes, a retype, and a column that old files lack. */
    public static void replicateWithChanges(Rig rig) {
        SampleCompany company = rig.useSampleCompany();
        rig.run();
        company.applyDaysEdits();
        company.sales().list("Projects").retypeColumn("Budget", ColumnSpec.number());
        company.sales().list("Orders").addColumn("Remark", ColumnSpec.text());
        rig.run();
        rig.assertVerifies();
        assertThat(rig.store().columns("sales_projects")).contains("budget", "budget_v2");
    }

    /** Every value of every table, as the script prints them. */
    public void assertReadsAll(RangedFixture store, String where) {
        List<String> expected = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of("read", where));
        for (String table : store.tables()) {
            arguments.add(table);
            List<Column> columns = store.version(table).shape().table().columns();
            for (StoredRow row : store.rows(table)) {
                expected.add(columns.stream()
                        .map(column -> column.name() + "=" + printed(row.get(column.name())))
                        .collect(Collectors.joining(" ", table + " ", "")));
            }
        }
        assertThat(run(arguments).stream().sorted().toList())
                .isNotEmpty()
                .isEqualTo(expected.stream().sorted().toList());
    }

    public List<String> run(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                python,
                "-B",
                Path.of("src/test/python/use_" + engine + ".py")
                        .toAbsolutePath()
                        .toString()));
        command.addAll(arguments);
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor())
                    .as(() -> output.substring(Math.max(0, output.length() - 3000)))
                    .isZero();
            return output.lines().toList();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String printed(Object value) {
        if (value instanceof String || value instanceof UUID) {
            return "text:" + HexFormat.of().formatHex(value.toString().getBytes(UTF_8));
        }
        if (value instanceof Double number) {
            return "float:" + Double.doubleToLongBits(number);
        }
        return value instanceof Instant time ? "utc:" + time.toEpochMilli() : String.valueOf(value);
    }
}
