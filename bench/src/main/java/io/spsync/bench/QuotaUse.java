package io.spsync.bench;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts the resource units that the sandbox charges. Nothing is timed. */
final class QuotaUse {
    private static final int SITES = 100;
    private static final int LISTS = 4 * SITES;
    private static final int ITEMS = 20_000;
    private static final String UNPACED = "max_units_per_minute: 10000000";
    private static final Store STORE = Store.onDisk("sqlite");

    private QuotaUse() {}

    static void measure() throws Exception {
        Tenant tenant = new Tenant();
        List<Site> sites =
                IntStream.range(0, SITES).mapToObj(n -> addSite(tenant, n)).toList();
        try (SandboxServer server = SandboxServer.start(tenant)) {
            String entries =
                    sites.stream().map(site -> "{url: '" + site.url() + "'}").collect(Collectors.joining(", "));
            runs(SITES + " entries", server, entries, "--list", "proj_7_actions");
            String pattern = "{match: 'https://" + tenant.host() + "/sites/proj-*', prefix: proj}";
            runs(
                    "one match entry",
                    server,
                    pattern,
                    "--list",
                    "Actions",
                    "--site",
                    sites.get(7).url());
        }
        firstLoad("a blank multi-choice column", ColumnSpec.multiChoice("Red", "Blue"));
        firstLoad("an untyped column", ColumnSpec.hyperlink());
    }

    private static void runs(String config, SandboxServer server, String entries, String... oneList) throws Exception {
        Product product = Product.of(server.graphUrl(), entries, UNPACED, STORE);
        product.firstLoad(LISTS).seconds();
        server.log().clear();
        product.step("run", "changed", 0).run();
        long idle = server.log().units();
        Bench.fact(
                "Idle run of " + LISTS + " lists, " + config,
                String.format(Locale.ROOT, "%d units, %.2f a list", idle, (double) idle / LISTS));
        server.log().clear();
        product.spsync("run", oneList);
        Bench.fact("One list of " + LISTS + ", " + config, server.log().units() + " units");
    }

    private static void firstLoad(String name, ColumnSpec column) throws Exception {
        Tenant tenant = new Tenant();
        Site site = tenant.addSite("/sites/sales");
        SpList orders = site.addList("Orders")
                .set(Switch.ContentTypes.FORBIDDEN)
                .addColumn("Extra", column)
                .generate(ITEMS, id -> Values.title("Order " + id));
        try (SandboxServer server = SandboxServer.start(tenant)) {
            Product.of(server.graphUrl(), site, STORE).firstLoad(ITEMS).seconds();
            long requests =
                    server.log().count(request -> request.isFor(orders) && (request.isItems() || request.isDelta()));
            Bench.fact(
                    "First load of " + ITEMS + " items with " + name,
                    requests + " requests for items, " + server.log().units() + " units in all");
        }
    }

    /** Four lists of one item, of which one looks up another. */
    static Site addSite(Tenant tenant, int n) {
        Site site = tenant.addSite("/sites/proj-" + n);
        SpList risks = site.addList("Risks");
        int risk = risks.add(Values.title("Risk"));
        site.addList("Actions")
                .addColumn("Risk", ColumnSpec.lookup(risks))
                .add(Values.title("Action").lookup("Risk", risk));
        site.addList("Notes").add(Values.title("Note"));
        site.addList("Costs").add(Values.title("Cost"));
        return site;
    }
}
