package io.spsync.bench;

import io.spsync.app.cli.Cli;
import io.spsync.app.output.Terminal;
import io.spsync.core.Timekeeper;
import io.spsync.sandbox.ManualClock;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Many lists under the smallest tenant's quota, of which a few change. The product runs here, in simulated time. */
final class WatchQuota implements Timekeeper {
    private static final int SITES = 300;
    private static final int UNITS_A_DAY = 960_000;
    private static final int UNITS_A_MINUTE = 1250;
    /** Delays are measured on this fraction of the sites and of the quota, as the whole would take 200,000 requests. */
    private static final int MODEL_SCALE = 10;

    private static final Duration EVERY = Duration.ofSeconds(30);
    private static final Duration MEASURED = Duration.ofMinutes(30);
    private static final Pattern SHORTEST = Pattern.compile("watch --every (\\d+)s");

    private final ManualClock clock = new ManualClock();
    private final StringWriter output = new StringWriter();
    private final Tenant tenant = new Tenant("contoso.sharepoint.com", clock);
    private final List<SpList> active = new ArrayList<>();
    private final List<SpList> quiet = new ArrayList<>();
    private final Map<SpList, List<Instant>> turns = new HashMap<>();
    private Instant from = Instant.MAX;
    private long units;

    private WatchQuota() {}

    static void measure() throws Exception {
        WatchQuota whole = new WatchQuota();
        try (SandboxServer server = SandboxServer.start(whole.tenant)) {
            Bench.fact(
                    4 * SITES + " idle lists: the shortest interval that fits",
                    whole.shortestInterval(whole.copy(server, 1)) + " s");
        }
        WatchQuota model = new WatchQuota();
        try (SandboxServer server = SandboxServer.start(model.tenant)) {
            model.measureDelays(server, model.copy(server, MODEL_SCALE));
        }
    }

    @Override
    public Instant now() {
        return clock.instant();
    }

    /** Workers that wait for the same moment move the clock once. */
    @Override
    public void sleep(Duration time) {
        Instant end = now().plus(time);
        SYSTEM.sleep(Duration.ofMillis(20));
        synchronized (clock) {
            if (end.isAfter(now())) {
                clock.advance(Duration.between(now(), end));
            }
        }
    }

    /** Makes the sites, divided by the scale, and their first copy. Returns the config. */
    private String copy(SandboxServer server, int scale) throws Exception {
        String entries = IntStream.range(0, SITES / scale)
                .mapToObj(n -> QuotaUse.addSite(tenant, n))
                .map(site -> {
                    (site.path().endsWith("0") ? active : quiet).add(site.list("Notes"));
                    return "{url: '" + site.url() + "'}";
                })
                .collect(Collectors.joining(", "));
        Store store = Store.onDisk("sqlite");
        store.empty();
        server.log().keep(1);
        String limits =
                "max_units_per_minute: " + UNITS_A_MINUTE / scale + "\nmax_units_per_day: " + UNITS_A_DAY / scale;
        String config =
                Product.of(server.graphUrl(), entries, limits, store).config().toString();
        spsync("run", config, "-q");
        return config;
    }

    private int shortestInterval(String config) {
        spsync("discover", config);
        Matcher shortest = SHORTEST.matcher(output.toString());
        if (!shortest.find()) {
            throw new IllegalStateException("discover named no interval: " + output);
        }
        return Integer.parseInt(shortest.group(1));
    }

    private void measureDelays(SandboxServer server, String config) {
        int interval = shortestInterval(config);
        Thread watcher = Thread.currentThread();
        server.beforeRequest(request -> hear(request, watcher));
        spsync("watch", config, "--every", EVERY.toSeconds() + "s");
        Thread.interrupted();
        Bench.ratio(
                "Mean delay of the lists that change / that at the shortest interval",
                meanDelay(active),
                interval / 2.0);
        Bench.fact(
                "Meanwhile",
                String.format(
                        Locale.ROOT,
                        "quiet lists' mean delay is %.0f s, and a day would take %d of %d units",
                        meanDelay(quiet),
                        units * Duration.ofDays(1).dividedBy(MEASURED),
                        UNITS_A_DAY / MODEL_SCALE));
    }

    /** Measures from when the budget's reserve for bursts is spent. An active list has an edit every tenth turn. */
    private synchronized void hear(Request request, Thread watcher) {
        if (from.equals(Instant.MAX) && output.getBuffer().indexOf("Polls are slowed") >= 0) {
            from = now();
        }
        boolean measuring = !now().isBefore(from);
        if (measuring && now().isAfter(from.plus(MEASURED))) {
            watcher.interrupt();
            return;
        }
        units += measuring ? request.units() : 0;
        if (request.isDelta()) {
            for (List<SpList> lists : List.of(active, quiet)) {
                lists.stream().filter(request::isFor).forEach(list -> {
                    List<Instant> times = turns.computeIfAbsent(list, unused -> new ArrayList<>());
                    if (lists.equals(active) && times.size() % 10 == 0) {
                        list.edit(1, Values.title("Edit " + times.size()));
                    }
                    times.add(now());
                });
            }
        }
    }

    /** In seconds, of a change made at any moment between a list's turns. */
    private synchronized double meanDelay(List<SpList> lists) {
        DoubleSummaryStatistics gaps = new DoubleSummaryStatistics();
        double waited = 0;
        for (SpList list : lists) {
            List<Instant> times = turns.getOrDefault(list, List.of());
            for (int i = 1; i < times.size(); i++) {
                if (times.get(i).isAfter(from)) {
                    double gap =
                            Duration.between(times.get(i - 1), times.get(i)).toMillis() / 1000.0;
                    gaps.accept(gap);
                    waited += gap * gap / 2;
                }
            }
        }
        return waited / gaps.getSum();
    }

    private void spsync(String... arguments) {
        output.getBuffer().setLength(0);
        PrintWriter both = new PrintWriter(output);
        Terminal terminal = new Terminal(Reader.nullReader(), both, both, false, false);
        if (new Cli(terminal, Map.of(), this).execute(arguments) != 0) {
            throw new IllegalStateException("spsync failed: " + output);
        }
    }
}
