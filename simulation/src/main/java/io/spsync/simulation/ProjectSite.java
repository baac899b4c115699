package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One site of a scenario about many, with what its list of risks should hold. */
final class ProjectSite {
    /** The types that a column drifts between. */
    enum Kind {
        CURRENCY,
        NUMBER,
        TEXT,
        FLAG,
        TAGS;

        ColumnSpec spec() {
            return switch (this) {
                case CURRENCY -> ColumnSpec.currency();
                case NUMBER -> ColumnSpec.number();
                case TEXT -> ColumnSpec.text();
                case FLAG -> ColumnSpec.yesNo();
                case TAGS -> ColumnSpec.multiChoice("1", "2", "3");
            };
        }

        /** The one that it shares a column with. */
        Kind family() {
            return this == NUMBER ? CURRENCY : this;
        }
    }

    static final List<String> DRIFTING = List.of("Cost", "Score", "Note");
    static final String SECRET = "secret-pay";

    final Site site;
    final String name;
    final Map<String, Kind> columns = new TreeMap<>();

    /** Each live item's values as text, by column. */
    final Map<Integer, Map<String, String>> items = new TreeMap<>();

    boolean readable = true;

    private final SeededRandom random;
    private final SpList risks;

    ProjectSite(Tenant tenant, SeededRandom random, String name) {
        this.random = random;
        this.name = name;
        site = tenant.addSite("/sites/proj-" + name, name, ZoneOffset.UTC);
        SpList areas = site.addList("Areas");
        areas.add(Values.title("Area of " + name));
        risks = site.addList("Risks").addColumn("Area", ColumnSpec.lookup(areas));
        // The config names it by the title that it has in the first site only.
        risks.addColumn("Salary", name.equals("s0") ? "Pay" : "Pay in " + name, ColumnSpec.text());
        addColumn("Cost", random.oneIn(4) ? anyKind() : Kind.CURRENCY);
        for (int i = random.between(1, 3); i > 0; i--) {
            addItem();
        }
    }

    /** Returns what it did. */
    String edit() {
        String column = random.pick(DRIFTING);
        int id = random.pick(List.copyOf(items.keySet()));
        Kind kind = anyKind();
        switch (random.between(0, 6)) {
            case 0 -> {
                return "add item " + addItem();
            }
            case 1, 2 -> {
                if (items.size() > 1 && random.oneIn(2)) {
                    risks.delete(id);
                    items.remove(id);
                    return "delete item " + id;
                }
                fill(id, columns.keySet());
                return "edit item " + id;
            }
            default -> {
                return drift(column, kind);
            }
        }
    }

    private String drift(String column, Kind kind) {
        if (!columns.containsKey(column)) {
            addColumn(column, kind);
            return "add " + column + " as " + kind;
        }
        items.values().forEach(values -> values.remove(column));
        if (random.oneIn(3)) {
            risks.removeColumn(column);
            columns.remove(column);
            return "remove " + column;
        }
        boolean anew = random.oneIn(2);
        columns.put(column, kind);
        if (anew) {
            risks.recreateColumn(column, kind.spec());
        } else {
            risks.retypeColumn(column, kind.spec());
        }
        List.copyOf(items.keySet()).stream()
                .filter(id -> !anew || random.oneIn(2))
                .forEach(id -> fill(id, Set.of(column)));
        return (anew ? "re-create " : "retype ") + column + " as " + kind;
    }

    private void addColumn(String column, Kind kind) {
        risks.addColumn(column, kind.spec());
        columns.put(column, kind);
        List.copyOf(items.keySet()).forEach(id -> fill(id, Set.of(column)));
    }

    private int addItem() {
        int id = risks.add(Values.title(name).lookup("Area", 1).text("Salary", SECRET));
        items.put(id, new TreeMap<>());
        fill(id, columns.keySet());
        return id;
    }

    private void fill(int id, Set<String> names) {
        Values edits = Values.title(name);
        for (String column : names) {
            Kind kind = requireNonNull(columns.get(column));
            int number = kind == Kind.TAGS ? random.between(1, 3) : random.serial();
            String text = kind == Kind.FLAG ? Boolean.toString(number % 2 == 0) : Integer.toString(number);
            edits = switch (kind) {
                case CURRENCY, NUMBER -> edits.number(column, number);
                case TEXT -> edits.text(column, text);
                case FLAG -> edits.yesNo(column, number % 2 == 0);
                case TAGS -> edits.choices(column, text);
            };
            requireNonNull(items.get(id)).put(column, text);
        }
        risks.edit(id, edits);
    }

    private Kind anyKind() {
        return random.pick(List.of(Kind.values()));
    }
}
