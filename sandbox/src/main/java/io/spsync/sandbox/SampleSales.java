package io.spsync.sandbox;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The sample company's sales site. */
final class SampleSales {
    private static final List<String> CLIENTS = List.of(
            "Fabrikam",
            "Northwind Traders",
            "Adventure Works",
            "Tailspin Toys",
            "Woodgrove Bank",
            "Litware",
            "Proseware",
            "Wingtip Toys",
            "Alpine Ski House",
            "Fourth Coffee",
            "Lamna Healthcare",
            "Trey Research");
    private static final List<String> PRODUCTS = List.of(
            "Sensor kit",
            "Gateway",
            "Control panel",
            "Site survey",
            "Installation day",
            "Support plan",
            "Training course",
            "Spare parts pack");
    private static final List<String> WORK =
            List.of("warehouse automation", "energy audit", "network refresh", "safety retrofit", "cold chain pilot");
    private static final List<String> STATUSES = List.of("Proposed", "Active", "On hold", "Done");
    private static final List<String> TAGS = List.of("Strategic", "Fixed price", "Remote", "Renewal");
    private static final List<String> TOPICS = List.of("Automation", "Energy", "Safety", "Logistics");
    private static final List<Value.Place> OFFICES = List.of(
            new Value.Place(
                    "Berlin office",
                    "Werkstraße 12",
                    "Berlin",
                    "Berlin",
                    "10115",
                    "Germany",
                    new Value.Point(52.532, 13.385)),
            new Value.Place(
                    "Lyon office",
                    "8 rue des Ateliers",
                    "Lyon",
                    "Rhône",
                    "69002",
                    "France",
                    new Value.Point(45.753, 4.827)),
            new Value.Place(
                    "Seattle office",
                    "1 Main St",
                    "Seattle",
                    "WA",
                    "98101",
                    "United States",
                    new Value.Point(47.61, -122.334)));

    final Site site;

    private final SampleRandom random;
    private final SpList clients;
    private final SpList products;
    private final SpList projects;
    private final SpList orders;
    private final SpList documents;
    private final List<Principal> teamMembers;
    private int lastOrderNumber = 1000;

    SampleSales(Tenant tenant, SampleRandom random) {
        this.random = random;
        site = tenant.addSite("/sites/sales", "Sales", ZoneId.of("Europe/Berlin"));
        teamMembers = new ArrayList<>(random.staff.subList(0, 14));
        teamMembers.add(tenant.addGuest("Ines Costa", "ines@fabrikam.example"));
        teamMembers.add(tenant.addSharePointGroup("Sales Members"));
        clients = site.addList("Clients").describe("Companies that we sell to");
        products = site.addList("Products").describe("The price list");
        projects = site.addList("Projects").describe("Client work, from proposal to handover");
        orders = site.addList("Orders").describe("One row per order line");
        documents = site.addLibrary("Shared Documents", "Documents");
        fillClients();
        fillProducts();
        fillProjects();
        fillOrders();
        fillDocuments();
    }

    private void fillClients() {
        clients.addColumn("Industry", ColumnSpec.choice("Manufacturing", "Retail", "Services"))
                .addColumn("Website", ColumnSpec.hyperlink())
                .addColumn("Office", ColumnSpec.location())
                .addColumn("AccountManager", "Account manager", ColumnSpec.person())
                .addColumn("Logo", ColumnSpec.of(ColumnType.IMAGE));
        for (String name : CLIENTS) {
            String slug = SampleRandom.slug(name, "-");
            clients.add(random.item(name)
                    .text(
                            "Industry",
                            random.pick(clients.column("Industry").spec().choices()))
                    .link("Website", "https://" + slug + ".example", name)
                    .set("Office", random.pick(OFFICES))
                    .people("AccountManager", random.seller())
                    .set("Logo", new Value.Image(slug + ".png")));
        }
    }

    private void fillProducts() {
        products.addColumn("Price", ColumnSpec.currency())
                .addColumn("Photo", ColumnSpec.of(ColumnType.PICTURE))
                .addColumn("AverageRating", "Rating (0-5)", ColumnSpec.of(ColumnType.UNTYPED));
        for (String name : PRODUCTS) {
            products.add(random.item(name)
                    .number("Price", BigDecimal.valueOf(random.between(8, 240) * 1000L - 5, 2))
                    .link("Photo", "https://contoso.example/" + SampleRandom.slug(name, "-") + ".jpg", name)
                    .number("AverageRating", random.between(6, 10) / 2.0));
        }
    }

    private void fillProjects() {
        projects.addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Status", ColumnSpec.choice(STATUSES.toArray(String[]::new)))
                .addColumn("Budget", ColumnSpec.currency())
                .describeColumn("Budget", "Agreed with the client, before tax")
                .addColumn("HoursEstimated", "Hours estimated", ColumnSpec.number())
                .addColumn("PercentComplete", "% complete", ColumnSpec.of(ColumnType.PERCENT))
                .addColumn("Billable", ColumnSpec.yesNo())
                .addColumn("Due_x0020_Date", ColumnSpec.date())
                .addColumn("Kickoff", ColumnSpec.dateTime())
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Tags", ColumnSpec.multiChoice(TAGS.toArray(String[]::new)))
                .addColumn("Products", ColumnSpec.multiLookup(products))
                .addColumn("Region", ColumnSpec.term())
                .addColumn("Topics", ColumnSpec.multiTerm())
                .addColumn("Summary", ColumnSpec.richText())
                .addColumn("Target_x0020_Audiences", ColumnSpec.of(ColumnType.UNTYPED));
        for (int i = 0; i < CLIENTS.size() * WORK.size(); i++) {
            addProject(i % CLIENTS.size() + 1, WORK.get(i % WORK.size()));
        }
    }

    private int addProject(int clientId, String work) {
        String status = random.pick(STATUSES);
        int hours = random.between(5, 120) * 8;
        Values project = random.item(CLIENTS.get(clientId - 1) + " " + work)
                .lookup("Client", clientId)
                .text("Status", status)
                .number("Budget", BigDecimal.valueOf(hours * 100L * random.between(95, 160), 2))
                .number("HoursEstimated", hours)
                .yesNo("Billable", random.chance(85))
                .date("Due_x0020_Date", random.daysFromNow(30, 300))
                .people("Owner", random.seller())
                .set("Team", new Value.People(random.some(teamMembers, 4)))
                .set("Tags", new Value.Choices(random.chance(80) ? random.some(TAGS, 2) : List.of()))
                .set(
                        "Products",
                        new Value.Lookups(random.some(
                                products.items().stream().map(Item::id).toList(), 3)))
                .terms("Region", random.pick(List.of("Europe", "Americas", "Asia Pacific")))
                .terms("Topics", random.some(TOPICS, 2).toArray(String[]::new))
                .text("Summary", "<div><p>Plan and deliver the <strong>" + work + "</strong>.</p></div>");
        if (!status.equals("Proposed")) {
            project = project.dateTime("Kickoff", random.now().truncatedTo(ChronoUnit.HOURS))
                    .number("PercentComplete", status.equals("Done") ? 1 : random.between(1, 19) / 20.0);
        }
        return projects.add(project);
    }

    private void fillOrders() {
        orders.addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Product", ColumnSpec.lookup(products))
                .addColumn("PONumber", "PO number", ColumnSpec.text())
                .addColumn("OrderDate", "Order date", ColumnSpec.date())
                .addColumn("Quantity", ColumnSpec.number())
                .addColumn("UnitPrice", "Unit price", ColumnSpec.currency())
                .addColumn(
                        "Total",
                        ColumnSpec.calculated(
                                "=Quantity*[Unit price]",
                                ColumnType.CURRENCY,
                                item -> new Value.Numeric(
                                        item.number("Quantity").multiply(item.number("UnitPrice")))))
                .addColumn("Paid", ColumnSpec.yesNo());
        for (int i = 0; i < 240; i++) {
            addOrder();
        }
    }

    private void addOrder() {
        Item product = random.pick(products.items());
        orders.add(random.item("SO-" + ++lastOrderNumber)
                .lookup("Client", random.between(1, CLIENTS.size()))
                .lookup("Product", product.id())
                .text("PONumber", random.chance(70) ? "PO" + random.between(40_000, 99_999) : "")
                .date("OrderDate", random.daysFromNow(0, 0))
                .number("Quantity", random.between(1, 25))
                .number("UnitPrice", product.number("Price"))
                .yesNo("Paid", random.chance(75)));
    }

    private void fillDocuments() {
        documents.addColumn("Client", ColumnSpec.lookup(clients));
        FileTree files = documents.files();
        int bids = files.addFolder(FileTree.TOP, "Bids");
        int thisYear = files.addFolder(bids, "2026");
        int contracts = files.addFolder(FileTree.TOP, "Signed contracts");
        files.addFile(FileTree.TOP, "Price list.xlsx", 48_211);
        for (Item client : clients.items()) {
            String name = client.text("Title");
            files.addFile(
                    thisYear,
                    name + " proposal.docx",
                    random.between(30_000, 900_000),
                    random.item("Proposal for " + name).lookup("Client", client.id()));
            files.addFile(
                    contracts,
                    name + ".pdf",
                    random.between(90_000, 4_000_000),
                    random.item("Contract with " + name).lookup("Client", client.id()));
        }
    }

    List<String> work(int day) {
        var done = new ArrayList<String>();
        for (int i = 0; i < 3; i++) {
            addOrder();
        }
        done.add("Added orders SO-" + (lastOrderNumber - 2) + " to SO-" + lastOrderNumber + ".");

        Item cancelled = orders.items().get(0);
        orders.delete(cancelled.id());
        done.add("Deleted order " + cancelled.text("Title") + ".");

        Item project = random.pick(projects.items());
        BigDecimal budget = project.number("Budget").add(BigDecimal.valueOf(5_000));
        projects.edit(project.id(), Values.of().by(random.seller()).number("Budget", budget));
        done.add("Raised the budget of the project \"" + project.text("Title") + "\" to " + budget.toPlainString()
                + ".");

        Item client = clients.item((day - 1) % CLIENTS.size() + 1);
        String renamed = client.text("Title") + " Group";
        clients.edit(client.id(), Values.title(renamed).by(random.seller()));
        done.add("Renamed the client " + client.text("Title") + " to " + renamed
                + "; its projects and orders were not edited.");

        if (day == 1) {
            projects.addColumn("Risk", ColumnSpec.choice("Low", "Medium", "High"));
            projects.edit(project.id(), Values.of().by(random.seller()).text("Risk", "High"));
            done.add("Added the column Risk to Projects, and set it to High on that project.");
        }
        return done;
    }
}
