package io.spsync.sandbox;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Contoso, an invented engineering firm with a sales site, an HR site and a few project sites. Always the same. */
public final class SampleCompany {
    /** The item of Employees that only the site's owners and the {@link #hrOfficer} may read. */
    public static final int RESTRICTED_EMPLOYEE = 1;

    private final ManualClock clock = new ManualClock();
    private final Tenant tenant = new Tenant("contoso.sharepoint.com", clock);
    private final SampleRandom random = new SampleRandom(tenant, clock);
    private final SampleSales sales = new SampleSales(tenant, random);
    private final SampleHr hr = new SampleHr(tenant, random);
    private final SampleProjects projects = new SampleProjects(tenant, random.staff);
    private int day;

    public Tenant tenant() {
        return tenant;
    }

    /** /sites/sales: Clients, Products, Projects, Orders and the library Shared Documents. */
    public Site sales() {
        return sales.site;
    }

    /** /sites/hr: Departments, Employees and LeaveRequests. */
    public Site hr() {
        return hr.site;
    }

    /** Under /sites/proj-*, with Risks and most with Actions. The first day's edits add one. */
    public List<Site> projects() {
        return tenant.locked(projects::sites);
    }

    public Principal hrOfficer() {
        return hr.officer();
    }

    /** Makes a working day's edits, and says in a sentence each what they were. Can be called day after day. */
    public List<String> applyDaysEdits() {
        return tenant.locked(() -> {
            day++;
            clock.advance(Duration.ofDays(1));
            return Stream.of(sales.work(day), hr.work(), projects.work(day))
                    .flatMap(List::stream)
                    .toList();
        });
    }
}
