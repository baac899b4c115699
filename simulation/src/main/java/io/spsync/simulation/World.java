package io.spsync.simulation;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.DataType;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.ManualClock;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One scenario's tenant, its time, and the record of what has happened. */
final class World {
    private static final List<String> ZONES = List.of("Europe/Berlin", "America/Los_Angeles", "Asia/Tokyo", "UTC");

    /** The calculated column that lookups may show. */
    static final String LABEL = "Label";

    /** The columns that lookups may show, which are never removed or retyped. */
    static final List<String> SHOWN = List.of("Title", "Code", "Amount", LABEL);

    final SeededRandom random;
    final ManualClock clock = new ManualClock();
    final Tenant tenant = new Tenant("contoso.sharepoint.com", clock);
    final List<TrackedList> lists = new ArrayList<>();
    final List<Principal> people = new ArrayList<>();
    private final List<String> history;

    /** Every login and address that each has had, in lower case. */
    final Map<Principal, Set<String>> aliases = new HashMap<>();

    /** The comments that runs have written, by table. */
    final Map<String, Map<String, String>> comments = new TreeMap<>();

    /** The type that each {@code table.column} was made with. */
    final Map<String, DataType> types = new HashMap<>();

    /** What the run under way must keep out, or else what the last one had to. */
    volatile Secrets secrets = Secrets.NONE;

    volatile boolean running;

    /** How far the product's clock is from the tenant's. */
    volatile Duration skew = Duration.ZERO;

    private final Set<Theme> themes;
    private final Map<TrackedColumn, Principal> marked = new HashMap<>();

    World(Scenario scenario) {
        this.random = scenario.random;
        this.history = scenario.history;
        this.themes = Theme.choose(random);
        note("themes " + themes);
        chooseSwitches();
        people.addAll(List.of(
                tenant.administrator(),
                tenant.addPerson("Ada", "Ada@contoso.com"),
                tenant.addPerson("Bo", "bo@contoso.com"),
                tenant.addGuest("Cy", "cy@fabrikam.com"),
                tenant.addSecurityGroup("Finance"),
                tenant.addSharePointGroup("Members"),
                tenant.systemAccount()));
        Site sales = tenant.addSite("/sites/sales", "Sales", ZoneId.of(random.pick(ZONES)));
        TrackedList clients = track("sales", sales.addList("Clients").addColumn("Code", ColumnSpec.text()));
        TrackedList projects = track("sales", sales.addList("Projects"));
        if (!random.oneIn(3)) {
            track("sales", sales.addLibrary("Docs"));
        }
        if (random.oneIn(6)) {
            Site other = random.oneIn(2) ? sales.addSubsite("team") : tenant.addSite("/sites/team");
            track("team", other.addList("Projects"));
        }
        RandomValues generator = new RandomValues(this);
        if (random.oneIn(4)) {
            clients.list.addColumn("Amount", ColumnSpec.number());
        }
        if (random.oneIn(2)) {
            generator.formula(clients, LABEL, ColumnType.TEXT).ifPresent(label -> {
                clients.list.addColumn(LABEL, label.spec());
                note(clients, "add column " + LABEL + " " + RandomValues.shown(label.spec()));
            });
        }
        if (has(Theme.EXCLUSIONS)) {
            lists.forEach(tracked -> tracked.list.rename(generator.title()));
            note("titles " + lists.stream().map(tracked -> tracked.list.title()).toList());
        }
        if (random.oneIn(8)) {
            Arrays.stream(ColumnType.values()).forEach(type -> generator.addColumn(projects, type));
        }
        for (TrackedList tracked : lists) {
            for (int i = random.between(0, tracked.equals(clients) ? 1 : 4); i > 0; i--) {
                generator.addColumn(tracked, generator.type());
            }
        }
        observe();
    }

    void note(String event) {
        history.add(event);
    }

    void note(TrackedList tracked, String event) {
        note(tracked.table + ": " + event);
    }

    boolean has(Theme theme) {
        return themes.contains(theme);
    }

    /** The lists of its site, itself included. */
    List<TrackedList> listsOfSameSite(TrackedList tracked) {
        return lists.stream().filter(each -> each.prefix.equals(tracked.prefix)).toList();
    }

    Optional<TrackedList> ownerOf(String table) {
        return lists.stream().filter(tracked -> tracked.owns(table)).findFirst();
    }

    /** Someone whom nothing names but one list's Author or Editor, and whose name is a marker. */
    Principal knownOnlyAs(TrackedColumn role) {
        return marked.computeIfAbsent(
                role,
                unused -> tenant.addPerson(
                        new Marker(role.list().table, List.of(role.name())).toString(),
                        "marked" + random.serial() + "@contoso.com"));
    }

    /** Remembers what is about to become the past. Call it after every edit. */
    void observe() {
        lists.forEach(tracked -> tracked.observe(lists));
        for (Principal person : tenant.principals()) {
            Set<String> names = aliases.computeIfAbsent(person, unused -> new HashSet<>());
            names.add(person.login().toLowerCase(Locale.ROOT));
            person.email().ifPresent(names::add);
        }
    }

    /** Every wait takes the same time, so that the jitter of a backoff never changes a scenario. */
    Timekeeper time() {
        return new Timekeeper() {
            @Override
            public Instant now() {
                return clock.instant().plus(skew);
            }

            @Override
            public void sleep(Duration time) {
                clock.advance(Duration.ofMinutes(2));
            }
        };
    }

    private TrackedList track(String prefix, SpList list) {
        TrackedList tracked = new TrackedList(prefix, list);
        lists.add(tracked);
        return tracked;
    }

    private void chooseSwitches() {
        // A list that never answers has no right copy to converge on.
        List<Switch> settings = Switch.all().stream()
                .filter(setting -> !(setting instanceof Switch.Answers))
                .toList();
        List<Switch> chosen = new ArrayList<>(random.some(settings, 14));
        chosen.add(random.pick(List.of(Switch.FolderDeletes.values())));
        int pageSize = random.among(3, 6, 5000, 5000);
        tenant.set(chosen.toArray(Switch[]::new)).maxPageSize(pageSize);
        note("pages of " + pageSize + "; "
                + chosen.stream()
                        .map(setting -> setting.getClass().getSimpleName() + "." + setting)
                        .collect(Collectors.joining(" ")));
    }
}
