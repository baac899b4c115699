package io.spsync.app.desktop.runs;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.desktop.store.JsonFile;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunHistoryTest {
    private static final int LISTS = 1_200;
    private static final Problem GONE = new Problem(ErrorCode.NOT_FOUND, "The site is gone.", "Retire it.");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {4, LISTS})
    void staysSmallWithManyListsAndKeepsWhatEachRunWroteOrFailedAt(int tables) throws IOException {
        RunHistory.Entries entries = RunHistory.Entries.NONE;
        for (int number = 1; number <= 50; number++) {
            entries = entries.with(run(number, tables));
        }
        Path file = folder.resolve("big.json");
        new JsonFile<>(file, RunHistory.Entries.class).write(entries);

        assertThat(Files.size(file)).isLessThan(1_000_000);
        List<Outcome> read = new RunHistory(folder, "big").entries().outcomes();
        assertThat(read.get(0)).isEqualTo(run(50, tables));
        assertThat(read).hasSize(50).allSatisfy(outcome -> {
            Outcome whole = run(outcome.number(), tables);
            assertThat(outcome.rowsWritten()).isEqualTo(12);
            assertThat(outcome.failures()).isEqualTo(whole.failures());
            assertThat(outcome.health()).isEqualTo(whole.health());
        });
        assertThat(read.get(49).health()).isEqualTo(Health.PARTLY);
        assertThat(read.get(48).lists())
                .filteredOn(list -> list.rowsWritten() > 0)
                .extracting(Outcome.OfList::table)
                .hasSize(tables == LISTS ? 12 : 1)
                .contains("table_0");
    }

    private static Outcome run(long number, int tables) {
        List<Outcome.OfList> lists = IntStream.range(0, LISTS)
                .mapToObj(i -> {
                    String table = "table_" + i % tables;
                    return new Outcome.OfList(
                            tables == LISTS ? table : table + "@" + i,
                            "https://contoso.sharepoint.com/sites/project-" + i / 4,
                            "Risks",
                            table,
                            "",
                            0,
                            i % 100 == 0 ? 1 : 0,
                            0,
                            0,
                            0,
                            0,
                            List.of(),
                            number == 1 && i == 7 ? List.of(GONE) : List.of());
                })
                .toList();
        return new Outcome(number, Task.RUN, false, "", 0, 0, 1, 1, lists, List.of(), List.of(), List.of());
    }
}
