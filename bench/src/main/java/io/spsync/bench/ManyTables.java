package io.spsync.bench;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Ten times the lists, each with a table of its own. */
final class ManyTables {
    private static final int LISTS = Integer.getInteger("tables", 200);
    private static final int LISTS_A_SITE = 10;
    private static final int ITEMS_A_LIST = 5;

    private ManyTables() {}

    static void measure() throws Exception {
        try (Postgres postgres = new Postgres();
                SandboxServer few = SandboxServer.start(tenant(LISTS));
                SandboxServer many = SandboxServer.start(tenant(LISTS * 10))) {
            Map<String, Store> stores = new TreeMap<>(Map.of("sqlite", Store.onDisk("sqlite"), "postgres", postgres));
            for (Map.Entry<String, Store> store : stores.entrySet()) {
                Product small = product(few, store.getValue());
                double smallLoad = small.firstLoad(LISTS * ITEMS_A_LIST).median(1);
                double smallIdle = idle(small).seconds();
                Product large = product(many, store.getValue());
                double largeLoad = large.firstLoad(LISTS * 10 * ITEMS_A_LIST).seconds();
                long peak = large.peakKilobytes().get();
                double largeIdle = idle(large).seconds();
                String compared = store.getKey() + ", " + LISTS * 10 + " lists / " + LISTS;
                Bench.ratio("First load into " + compared, largeLoad, smallLoad);
                Bench.ratio("Idle run on " + compared, largeIdle, smallIdle);
                Bench.fact("Peak memory of that first load", peak / 1024 + " MB");
            }
        }
    }

    private static Trial idle(Product product) {
        return new Trial(BenchStep.NOTHING, product.step("run", "changed", 0));
    }

    private static Product product(SandboxServer server, Store store) throws IOException {
        String entries = server.tenant().sites().stream()
                .filter(site -> site.path().startsWith("/sites/team-"))
                .map(site -> "{url: '" + site.url() + "'}")
                .collect(Collectors.joining(", "));
        return Product.of(server.graphUrl(), entries, "max_units_per_minute: 10000000", store);
    }

    static Tenant tenant(int lists) {
        Tenant tenant = new Tenant();
        for (int n = 0; n < lists / LISTS_A_SITE; n++) {
            Site site = tenant.addSite("/sites/team-" + n);
            for (int list = 0; list < LISTS_A_SITE; list++) {
                site.addList("List" + list)
                        .addColumn("Status", ColumnSpec.choice("Open", "Closed"))
                        .addColumn("Due", ColumnSpec.dateTime())
                        .addColumn("Notes", ColumnSpec.text())
                        .addColumn("Cost", ColumnSpec.number())
                        .generate(
                                ITEMS_A_LIST,
                                id -> Values.title("Item " + id)
                                        .text("Status", "Open")
                                        .dateTime("Due", Instant.parse("2026-03-01T08:00:00Z"))
                                        .text("Notes", "Raised at the review.")
                                        .number("Cost", id * 12.5));
            }
        }
        return tenant;
    }
}
