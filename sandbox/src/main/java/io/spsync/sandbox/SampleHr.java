package io.spsync.sandbox;

import java.time.ZoneId;
import java.util.List;

/** The sample company's HR site. */
final class SampleHr {
    private static final List<String> DEPARTMENTS =
            List.of("Sales", "Engineering", "Field Service", "Finance", "People");
    private static final List<String> SKILLS = List.of("Electrical", "Networking", "Negotiation", "SQL", "First aid");
    private static final List<String> LEAVE = List.of("Holiday", "Sick", "Parental", "Training");

    final Site site;

    private final SampleRandom random;
    private final SpList employees;
    private final SpList leave;

    SampleHr(Tenant tenant, SampleRandom random) {
        this.random = random;
        site = tenant.addSite("/sites/hr", "Human Resources", ZoneId.of("America/Los_Angeles"));
        SpList departments = site.addList("Departments").addColumn("Head", ColumnSpec.person());
        for (int i = 0; i < DEPARTMENTS.size(); i++) {
            departments.add(random.item(DEPARTMENTS.get(i)).by(officer()).people("Head", random.staff.get(i * 8)));
        }
        employees = site.addList("Employees")
                .addColumn("Account", ColumnSpec.person())
                .addColumn("Department", ColumnSpec.lookup(departments))
                .addColumn("StartDate", "Start date", ColumnSpec.date())
                .addColumn("Salary", ColumnSpec.currency())
                .addColumn("Skills", ColumnSpec.multiChoice(SKILLS.toArray(String[]::new)));
        for (int i = 0; i < random.staff.size(); i++) {
            Principal person = random.staff.get(i);
            employees.add(random.item(person.name())
                    .by(officer())
                    .people("Account", person)
                    .lookup("Department", i / 8 + 1)
                    .date("StartDate", random.daysFromNow(-3_000, -100))
                    .number("Salary", random.between(52, 140) * 1_000L)
                    .set("Skills", new Value.Choices(random.some(SKILLS, 3))));
        }
        employees.permissions().restrict(SampleCompany.RESTRICTED_EMPLOYEE, officer());
        leave = site.addList("LeaveRequests", "Leave requests")
                .addColumn("Employee", ColumnSpec.lookup(employees))
                .addColumn("Kind", ColumnSpec.choice(LEAVE.toArray(String[]::new)))
                .addColumn("FirstDay", "First day", ColumnSpec.date())
                .addColumn("Days", ColumnSpec.number())
                .addColumn("Approved", ColumnSpec.yesNo())
                .addColumn("Notes", ColumnSpec.of(ColumnType.MULTILINE_TEXT));
        for (int i = 0; i < 70; i++) {
            requestLeave();
        }
    }

    Principal officer() {
        return random.staff.get(32);
    }

    private Principal requestLeave() {
        int employeeId = random.between(1, random.staff.size());
        Principal person = random.staff.get(employeeId - 1);
        String kind = random.chance(60) ? "Holiday" : random.pick(LEAVE);
        leave.add(random.item(kind + ": " + person.name())
                .by(person)
                .lookup("Employee", employeeId)
                .text("Kind", kind)
                .date("FirstDay", random.daysFromNow(3, 120))
                .number("Days", random.between(1, 20) / 2.0)
                .yesNo("Approved", random.chance(80))
                .text("Notes", random.chance(30) ? "Cover is arranged.\nReachable by phone." : ""));
        return person;
    }

    List<String> work() {
        return List.of(requestLeave().name() + " asked for leave.");
    }
}
