package io.spsync.sandbox;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * The sample company's project sites, made from one template and changed a little since. They draw no random numbers and
 * take no time, so that they leave the other sites' data as it is.
 */
final class SampleProjects {
    private static final List<String> RISKS = List.of(
            "Late delivery of switchgear",
            "Permit not granted in time",
            "Ground differs from the survey",
            "Key engineer leaves",
            "Steel prices rise",
            "No access in winter");
    private static final List<String> STATES = List.of("Open", "Open", "Mitigated", "Closed");
    private static final LocalDate FIRST_DUE = LocalDate.of(2026, 9, 1);

    private final List<Site> sites = new ArrayList<>();
    private final Tenant tenant;
    private final List<Principal> staff;

    SampleProjects(Tenant tenant, List<Principal> staff) {
        this.tenant = tenant;
        this.staff = staff;
        open("Harbour", 6);
        Site summit = open("Summit", 5);
        Site willow = open("Willow", 4);
        summit.list("Risks")
                .addColumn("Insured", ColumnSpec.yesNo())
                .edit(1, Values.of().yesNo("Insured", true));
        willow.deleteList(willow.list("Actions"));
    }

    List<Site> sites() {
        return List.copyOf(sites);
    }

    List<String> work(int day) {
        if (day > 1) {
            return List.of();
        }
        sites.get(0).list("Risks").edit(1, Values.of().text("Status", "Closed"));
        open("Quarry", 3);
        return List.of("A risk of the Harbour project was closed.", "The Quarry project got a site of its own.");
    }

    private Site open(String name, int riskCount) {
        Site site = tenant.addSite("/sites/proj-" + SampleRandom.slug(name, "-"), name, ZoneId.of("Europe/Berlin"));
        SpList risks = site.addList("Risks")
                .addColumn("Status", ColumnSpec.choice("Open", "Mitigated", "Closed"))
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Exposure", ColumnSpec.currency());
        SpList actions = site.addList("Actions")
                .addColumn("Risk", ColumnSpec.lookup(risks))
                .addColumn("Due", ColumnSpec.date());
        for (int i = 0; i < riskCount; i++) {
            int turn = sites.size() + i;
            Principal owner = staff.get(8 + turn);
            String title = RISKS.get(turn % RISKS.size());
            int risk = risks.add(Values.title(title)
                    .by(owner)
                    .text("Status", STATES.get(i % STATES.size()))
                    .people("Owner", owner)
                    .number("Exposure", 5_000L * (1 + (turn * 5 + i) % 11)));
            if (i % 2 == 0) {
                actions.add(Values.title("Review the plan with " + owner.name())
                        .by(owner)
                        .lookup("Risk", risk)
                        .date("Due", FIRST_DUE.plusWeeks(turn)));
            }
        }
        sites.add(site);
        return site;
    }
}
