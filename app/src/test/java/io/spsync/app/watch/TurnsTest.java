package io.spsync.app.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class TurnsTest {
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private Deployment it;

    @BeforeEach
    void deploy(@TempDir Path folder) throws IOException {
        it = new Deployment(folder);
    }

    @AfterEach
    void close() {
        it.close();
    }

    /** The first row has the pages of a list of 200,000 items. A page takes a second, and lists are read side by side. */
    @ParameterizedTest
    @CsvSource({"1, 200", "12, 70"})
    void aChangeArrivesWithinTwoIntervalsWhileLongListsHaveTheirFirstRead(int lists, int pages) throws Exception {
        it.site.tenant().maxPageSize(5);
        List<SpList> big = addLists("Big", lists, pages * 5);
        it.configure("notify: ${HOOK}");
        Instant start = it.time.now();
        List<Instant> turns = new CopyOnWriteArrayList<>(List.of(start));
        Map<SpList, Integer> read = new HashMap<>();
        it.graph.beforeRequest(request -> {
            synchronized (read) {
                if (request.isDelta() && request.isFor(it.projects)) {
                    it.projects.add(Values.title("New"));
                    turns.add(it.time.now());
                }
                big.stream()
                        .filter(list -> request.isDelta() && request.isFor(list))
                        .map(list -> start.plusSeconds(read.merge(list, 1, Integer::sum)))
                        .filter(answered -> answered.isAfter(it.time.now()))
                        .forEach(answered -> it.time.clock().advance(Duration.ofSeconds(1)));
            }
        });

        it.watch("--every", "30s");

        it.graph.beforeRequest(request -> {});
        assertThat(it.query("SELECT count(*) FROM sales_projects")).containsExactly("" + (2 + turns.size()));
        turns.add(it.time.now());
        assertThat(it.time.now()).isAfterOrEqualTo(start.plusSeconds(pages));
        assertThat(gaps(turns)).allMatch(gap -> gap.compareTo(INTERVAL.multipliedBy(2)) <= 0);
        assertThat(it.graph
                        .log()
                        .count(request -> request.isItems() && big.stream().anyMatch(request::isFor)))
                .as("listings of ids")
                .isZero();
        assertThat(it.query("SELECT sum(added) FROM sp_sync_runs WHERE table_name = 'sales_big0'"))
                .containsExactly("" + pages * 5);
        assertThat(it.query("SELECT DISTINCT row_count || state FROM sp_lists WHERE table_name LIKE 'sales_big%'"))
                .containsExactly(pages * 5 + "active");
        assertThat(it.told()).isEmpty();
        assertThat(it.spsync("verify")).isZero();
    }

    @Test
    void whenTheQuotaIsShortQuietListsWaitAndNoneStarves() throws Exception {
        SpList quiet = addLists("Quiet", 38, 1).get(37);
        // Ten units a minute come in, so a poll of every list is affordable every five minutes.
        it.configure("max_units_per_day: 16000", "notify: ${HOOK}");
        it.watch("--every", "1m");
        it.clients.edit(1, Values.title("Edited"));
        it.pass("50m");
        List<Instant> ofActive = new CopyOnWriteArrayList<>();
        it.graph.beforeRequest(request -> {
            note(request, it.clients, ofActive);
        });
        long before = it.graph.log().units();
        quiet.add(Values.title("Late"));
        it.site.list("Quiet0").addColumn("Note", ColumnSpec.text());

        it.pass("30m");

        assertThat(it.graph.log().units() - before).isBetween(240L, 360L);
        assertThat(gaps(ofActive)).hasSizeGreaterThan(25).allMatch(gap -> gap.toSeconds() <= 60);
        assertThat(it.query("SELECT count(*) FROM sales_quiet37")).containsExactly("2");
        assertThat(it.query("SELECT count(note) FROM sales_quiet0")).containsExactly("0");
        assertThat(it.query("SELECT DISTINCT state FROM sp_lists")).containsExactly("active");
        assertThat(it.log()).containsOnlyOnce("lists that have not changed lately wait first");
        assertThat(it.told()).isEmpty();
    }

    @Test
    void aQuietListThatWaitsTooLongGoesStaleWhileAnActiveOneDoesNot() throws Exception {
        addLists("Quiet", 3, 1);
        it.configure("max_units_per_day: 500", "stale_after: 20m", "notify: ${HOOK}");
        it.watch("--every", "1m");
        it.clients.edit(1, Values.title("Edited"));

        it.pass("3h");

        assertThat(String.join(", ", it.told()))
                .contains("stale sales_quiet0", "recovered sales_quiet0")
                .doesNotContain("failing");
        it.forgetLog();
        it.pass("2h");
        assertThat(it.log()).contains("stale: ").doesNotContain("sales_clients");
    }

    private List<SpList> addLists(String name, int count, int items) {
        List<SpList> lists = IntStream.range(0, count)
                .mapToObj(n -> it.site.addList(name + n).generate(items, id -> Values.title("Item " + id)))
                .toList();
        it.lists.addAll(0, lists.stream().map(SpList::name).toList());
        return lists;
    }

    private void note(Request request, SpList list, List<Instant> times) {
        if (request.isDelta() && request.isFor(list)) {
            times.add(it.time.now());
        }
    }

    private static List<Duration> gaps(List<Instant> times) {
        return IntStream.range(1, times.size())
                .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)))
                .toList();
    }
}
