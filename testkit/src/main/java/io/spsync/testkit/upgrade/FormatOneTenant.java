package io.spsync.testkit.upgrade;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.ManualClock;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;

/**
 * The tenant that the fixtures of format 1 were copied from, in three stages with a run after each. Their ids and
 * cursors are valid only for exactly these edits. The fixtures' writer compiles this file against b1b07a0.
 */
public final class FormatOneTenant {
    private final Site site;
    private final ManualClock clock;
    private final Instant start;
    private final Principal ana;
    private final Principal ben;

    public FormatOneTenant(Site site, ManualClock clock) {
        this.site = site;
        this.clock = clock;
        this.start = clock.instant();
        this.ana = site.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        this.ben = site.tenant().addPerson("Ben Okafor", "ben@contoso.com");
    }

    /** Plays all three stages, and leaves the clock an hour after the last. */
    public static void rebuild(Site site, ManualClock clock) {
        FormatOneTenant tenant = new FormatOneTenant(site, clock);
        tenant.create();
        tenant.revise();
        tenant.extend();
        tenant.advanceToHour(3);
    }

    public void create() {
        SpList clients = site.addList("Clients");
        int northwind = clients.add(Values.title("Northwind"));
        int fabrikam = clients.add(Values.title("Fabrikam"));

        SpList rfis = site.addList("RFIs")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Reviewers", ColumnSpec.multiPerson())
                .addColumn("Tags", ColumnSpec.multiChoice("Steel", "Glass"))
                .addColumn("RelatedIDs", ColumnSpec.text())
                .addColumn("Cost", ColumnSpec.currency())
                .addColumn("Score", ColumnSpec.number())
                .addColumn("Due", ColumnSpec.date())
                .addColumn("Acct", "Bank account", ColumnSpec.text());
        rfis.add(Values.title("Bridge")
                .lookup("Client", northwind)
                .people("Owner", ana)
                .people("Reviewers", ana, ben)
                .choices("Tags", "Steel", "Glass")
                .text("RelatedIDs", "7, 9")
                .number("Cost", 100)
                .date("Due", LocalDate.of(2026, 3, 1))
                .text("Acct", "DE02 1203"));
        int tunnel = rfis.add(Values.title("Tunnel")
                .lookup("Client", fabrikam)
                .number("Cost", 200)
                .raw("Score", "\"high\"")
                .by(ben));
        rfis.add(Values.title("Road").choices("Tags", "Steel").number("Cost", 300));
        rfis.permissions().restrict(tunnel, ana);

        FileTree files = site.addLibrary("Contracts").files();
        int year = files.addFolder(FileTree.TOP, "2025");
        files.addFile(files.addFolder(year, "Signed"), "Lease.pdf", 1200);

        site.addList("Tasks")
                .addColumn("Hours", ColumnSpec.number())
                .add(Values.title("Survey").number("Hours", 2));
    }

    /** A retype that forks a column, and a delete. */
    public void revise() {
        advanceToHour(1);
        SpList rfis = site.list("RFIs");
        rfis.retypeColumn("Cost", ColumnSpec.number());
        rfis.edit(1, Values.of().number("Cost", 150).by(ana));
        rfis.delete(3);
    }

    /** The run after this one could not finish: a new list, a column to backfill, and an edit's version and vector. */
    public void extend() {
        advanceToHour(2);
        SpList orders = site.addList("Orders");
        for (int number = 1; number <= 5; number++) {
            orders.add(Values.title("Order " + number));
        }
        site.list("Tasks")
                .addColumn(
                        "Phase", ColumnSpec.calculated("=\"Open\"", ColumnType.TEXT, item -> new Value.Text("Open")));
        site.list("Clients").edit(2, Values.title("Fabrikam Ltd"));
    }

    private void advanceToHour(int hour) {
        Duration left = Duration.between(clock.instant(), start.plus(Duration.ofHours(hour)));
        if (left.isNegative()) {
            throw new IllegalStateException("The run before hour " + hour + " took more than an hour.");
        }
        clock.advance(left);
    }
}
