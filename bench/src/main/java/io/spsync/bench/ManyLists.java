package io.spsync.bench;

import io.spsync.sandbox.SandboxServer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.stream.IntStream;

/** Forty lists behind a slow link and the smallest tenant's quota. */
final class ManyLists {
    private static final int LISTS = 40;
    private static final int ITEMS = 500;
    private static final Duration LATENCY = Duration.ofMillis(300);
    private static final int QUOTA = 1250;

    private ManyLists() {}

    static void measure() throws Exception {
        measure("40 lists", 200);
        measure("40 lists in pages so small that the quota binds", 16);
    }

    private static void measure(String name, int pageSize) throws Exception {
        Workload work = new Workload(1);
        work.site().tenant().maxPageSize(pageSize);
        String[] lists = IntStream.rangeClosed(1, LISTS)
                .mapToObj(n -> work.addOrders("List" + n, ITEMS).name())
                .toArray(String[]::new);
        try (SandboxServer server = SandboxServer.start(work.site().tenant());
                Postgres postgres = new Postgres()) {
            server.latency(LATENCY).enforceQuota(QUOTA, InstantSource.system());
            double time = Product.of(server.graphUrl(), work.site(), postgres, lists)
                    .firstLoad(LISTS * ITEMS)
                    .seconds();
            // Nothing that sends one request at a time can beat this.
            double serial = server.log().count(request -> !request.batchPart()) * LATENCY.toMillis() / 1000.0;
            Bench.ratio(name + ": one request at a time / SPSync", serial, time);
            Bench.fact(name, server.log().units() + " units, " + server.log().throttled() + " replies of 429");
        }
    }
}
