package io.spsync.bench;

import io.spsync.sandbox.SandboxServer;

/** A first load of ten times the items, in the same heap. Nothing is timed. */
final class LongList {
    private static final int ITEMS = Bench.ITEMS * 10;

    private LongList() {}

    static void measure() throws Exception {
        Workload work = new Workload(ITEMS);
        try (SandboxServer server = SandboxServer.start(work.site().tenant());
                Postgres postgres = new Postgres()) {
            Product product = Product.of(
                    server.graphUrl(),
                    "{url: '" + work.site().url() + "', lists: [Orders]}",
                    "max_units_per_minute: 10000000",
                    postgres);
            product.firstLoad(ITEMS).seconds();
            Bench.fact(
                    "Peak memory of a first load of " + ITEMS + " items",
                    product.peakKilobytes().get() / 1024 + " MB");
        }
    }
}
