package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One site of a scenario about masks, which remembers every value that its staff have had. */
final class StaffSite {
    /** It is in each clear text of a column, followed by that column's name. */
    static final String CLEAR = "clear-";

    final Site site;
    final SpList staff;

    /** By item and column, oldest first. */
    final Map<Integer, Map<String, List<Object>>> values = new TreeMap<>();

    private final SeededRandom random;
    private final List<Principal> doctors;
    private final SpList badges;

    StaffSite(Site site, SeededRandom random, List<Principal> doctors) {
        this.site = site;
        this.random = random;
        this.doctors = doctors;
        staff = site.addList("Staff")
                .addColumn("Ssn", ColumnSpec.text())
                .addColumn("Token", ColumnSpec.text())
                .addColumn("Pay", ColumnSpec.currency())
                .addColumn("Born", ColumnSpec.date())
                .addColumn("Doctor", ColumnSpec.person())
                .addColumn("Needs", ColumnSpec.multiChoice(CLEAR + "Needs-ramp", CLEAR + "Needs-desk"));
        staff.addColumn(
                "Copy", ColumnSpec.calculated("=Ssn", ColumnType.TEXT, item -> new Value.Text(item.text("Ssn"))));
        badges = site.addList("Badges")
                .addColumn("Who", ColumnSpec.lookup(staff, "Ssn"))
                .addColumn("Also", ColumnSpec.multiLookup(staff, "Ssn"));
        add();
        add();
    }

    /** Returns what it did. */
    String edit() {
        List<Integer> live = staff.items().stream().map(item -> item.id()).toList();
        int id = random.pick(live);
        int event = random.between(0, 3);
        if (event == 0) {
            return "add item " + add();
        }
        if (event == 1 || live.size() == 1) {
            staff.edit(id, fresh(id));
            return "edit item " + id;
        }
        delete(id);
        return "delete item " + id;
    }

    /** A badge has the id of its holder. */
    void delete(int id) {
        badges.delete(id);
        staff.delete(id);
    }

    boolean lives(int id) {
        return staff.find(id).isPresent();
    }

    List<Object> had(int id, String column) {
        return requireNonNull(requireNonNull(values.get(id)).get(column));
    }

    private int add() {
        int id = values.size() + 1;
        values.put(id, new HashMap<>());
        staff.add(fresh(id).people("Doctor", note(id, "Doctor", random.pick(doctors))));
        badges.add(Values.title("Badge").lookup("Who", id).lookup("Also", id));
        return id;
    }

    private Values fresh(int id) {
        int serial = 10_000 + random.serial();
        return Values.title("Staff")
                .text("Ssn", note(id, "Ssn", CLEAR + "Ssn-" + serial))
                // A clear value that looks like a hash.
                .text("Token", note(id, "Token", "c1ea".repeat(14) + "000" + serial))
                .number("Pay", note(id, "Pay", BigDecimal.valueOf(serial)))
                .date(
                        "Born",
                        note(
                                id,
                                "Born",
                                LocalDate.of(random.between(1980, 2000), random.between(2, 12), random.between(2, 28))))
                .choices("Needs", note(id, "Needs", CLEAR + "Needs-" + random.pick(List.of("ramp", "desk"))));
    }

    private <T> T note(int id, String column, T value) {
        requireNonNull(values.get(id))
                .computeIfAbsent(column, unused -> new ArrayList<>())
                .add(value);
        return value;
    }
}
