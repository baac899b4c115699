package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One SQLite file of the {@link Walk}: what it must hold, and what the user has been told is wrong with it. */
final class ExpectedCopy {
    /** The value of each column that can be masked. */
    static final String TEXT = "DE44 5001 0517";

    private final AppFixture desk;
    private final String file;
    private final Set<String> foundWrong = new HashSet<>();
    private boolean failed;
    private Wishes lastWorkedUnder;

    ExpectedCopy(AppFixture desk, String file) {
        this.desk = desk;
        this.file = file;
    }

    void ran(Wishes wishes, boolean succeeded) {
        failed = !succeeded;
        lastWorkedUnder = wishes;
        if (succeeded) {
            foundWrong.retainAll(wishes.lists());
            wishes.lists().forEach(list -> checkTable(wishes, list));
        }
    }

    void compared(Wishes wishes) {
        lastWorkedUnder = wishes;
        wishes.lists().stream().filter(this::isWrong).forEach(foundWrong::add);
    }

    void spoil(String list) {
        if (!columns(Wishes.table(list)).isEmpty()) {
            desk.sql(file, "UPDATE " + Wishes.table(list) + " SET title = 'wrong'");
        }
    }

    void checkHealth(Wishes wishes, String shown) {
        foundWrong.removeIf(list -> !isWrong(list));
        if (failed) {
            assertThat(shown).isEqualTo("Failed");
        } else if (!foundWrong.isEmpty()) {
            assertThat(shown).isEqualTo("Differences");
        } else if (lastWorkedUnder == null) {
            assertThat(shown).isEqualTo("Not run yet");
        } else if (!lastWorkedUnder.withSchedule("").equals(wishes.withSchedule(""))) {
            assertThat(shown).isNotIn("Succeeded", "Verified");
        }
    }

    private void checkTable(Wishes wishes, String list) {
        List<String> stored = columns(Wishes.table(list));
        for (String column : Wishes.COLUMNS.get(list)) {
            String name = column.toLowerCase(Locale.ROOT);
            boolean hasValues = stored.contains(name)
                    && !desk.sql(file, "SELECT 1 FROM " + Wishes.table(list) + " WHERE " + name + " IS NOT NULL")
                            .isEmpty();
            assertThat(hasValues)
                    .as("%s is in %s", column, file)
                    .isEqualTo(!wishes.leftOut().contains(column));
        }
        String text = Wishes.MASKABLE.get(list);
        if (!wishes.leftOut().contains(text)) {
            List<String> tables = wishes.history() ? List.of("", "__history") : List.of("");
            for (String suffix : tables) {
                assertThat(desk.sql(file, "SELECT " + text + " FROM " + Wishes.table(list) + suffix))
                        .as("%s of %s%s", text, list, suffix)
                        .contains(wishes.masked().contains(text) ? "****" + TEXT.substring(TEXT.length() - 4) : TEXT)
                        .noneMatch(value -> wishes.masked().contains(text) && TEXT.equals(value));
            }
        }
        if (wishes.views()) {
            assertThat(columns("v_" + Wishes.table(list))).isNotEmpty();
        }
    }

    private boolean isWrong(String list) {
        return !columns(Wishes.table(list)).isEmpty()
                && desk.sql(file, "SELECT title FROM " + Wishes.table(list)).contains("wrong");
    }

    private List<String> columns(String table) {
        return Files.exists(desk.home.resolve("copies").resolve(file))
                ? desk.sql(file, "SELECT name FROM pragma_table_info('" + table + "')")
                : List.of();
    }
}
