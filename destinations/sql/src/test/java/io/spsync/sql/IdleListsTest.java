package io.spsync.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Verbose;
import io.spsync.engine.ListStatus;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an idle list costs the destination. The statements are counted in the process's one verbose log. */
@Isolated
class IdleListsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres"})
    void aFurtherIdleListTakesNoCommitAndNoLookAtTheSchema(String kind) {
        try (JdbcFixture store = store(kind);
                Rig rig = new Rig(store)) {
            addLists(rig, 0, 2);
            rig.run();
            List<String> few = idleStatements(rig);
            addLists(rig, 2, 12);
            rig.run();
            Instant before = rig.time().now();
            List<String> many = idleStatements(rig);

            // Its state, its people, and whether its table has rows.
            assertThat(more("SELECT", few, many)).isEqualTo(3 * 10);
            assertThat(more("UPDATE", few, many)).isEqualTo(10);
            // Each of PostgreSQL's transactions that write begins with one.
            assertThat(more("SET", few, many)).isZero();
            assertThat(rig.status()).extracting(ListStatus::lastChecked).allMatch(before::isBefore);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres"})
    void tablesThatWereDroppedEmptiedOrCutDownAreStillMadeAgain(String kind) {
        try (JdbcFixture store = store(kind);
                Rig rig = new Rig(store)) {
            addLists(rig, 0, 4);
            rig.run();
            store.dropTable("sales_list0");
            store.emptyTable("sales_list1");
            store.dropColumn("sales_list2", "cost");

            rig.run();

            rig.assertVerifies();
        }
    }

    @Test
    void aMarkThatAnotherRunHasOvertakenIsDroppedAndTheOthersAreStored() {
        try (JdbcFixture store = store("sqlite");
                Rig rig = new Rig(store).oneThread()) {
            List<SpList> lists = addLists(rig, 0, 3);
            rig.run();
            rig.run();
            AtomicBoolean overtaken = new AtomicBoolean();
            rig.server().beforeRequest(request -> {
                if (request.isDelta() && request.isFor(lists.get(2)) && !overtaken.getAndSet(true)) {
                    lists.get(0)
                            .addColumn("Note", ColumnSpec.text())
                            .edit(1, Values.of().text("Note", "New"));
                    rig.run(new RunOptions(List.of("List0"), false, false));
                }
            });
            Instant started = rig.time().now().plus(Duration.ofMinutes(1));

            rig.run();

            assertThat(rig.status())
                    .extracting(ListStatus::lastChecked)
                    .containsExactly(started.plusSeconds(60), started, started.plusSeconds(60));
            assertThat(rig.discover().lists()).allMatch(list -> list.changes().isEmpty());
        }
    }

    private JdbcFixture store(String kind) {
        return kind.equals("sqlite") ? TestSqlite.at(folder.resolve("copy.db")) : TestPostgres.newStore();
    }

    private static List<SpList> addLists(Rig rig, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> rig.site()
                        .addList("List" + n)
                        .addColumn("Cost", ColumnSpec.number())
                        .generate(1, id -> Values.title("Item").number("Cost", n)))
                .toList();
    }

    private static List<String> idleStatements(Rig rig) {
        List<String> words = new CopyOnWriteArrayList<>();
        Verbose.sendTo((topic, line) -> words.add(line));
        try {
            rig.run();
        } finally {
            Verbose.sendTo(null);
        }
        return words;
    }

    private static int more(String word, List<String> few, List<String> many) {
        return Collections.frequency(many, word) - Collections.frequency(few, word);
    }
}
