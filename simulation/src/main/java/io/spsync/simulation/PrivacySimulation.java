package io.spsync.simulation;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scenario of purges and erasures, which come at any time and may be cut short at any step. */
final class PrivacySimulation {
    private final Scenario scenario;
    private final Rig rig;
    private final SeededRandom random;
    private final PrivacyModel model;
    private final List<SpList> lists = new ArrayList<>();
    private final List<Principal> people = new ArrayList<>();
    private final List<Case> cases = new ArrayList<>();
    private final boolean combined;
    private final boolean withHistory;
    private final boolean permissions;
    private final int shards;
    private @Nullable Duration period;
    private boolean masksTeam;

    private record Case(SpList list, int id, String title, Principal lead) {
        boolean isLive() {
            return list.find(id).isPresent();
        }
    }

    PrivacySimulation(Scenario scenario) {
        this.scenario = scenario;
        rig = scenario.rig;
        random = scenario.random;
        model = new PrivacyModel(scenario);
        combined = random.oneIn(2);
        withHistory = random.oneIn(2);
        permissions = random.oneIn(2);
        shards = random.among(1, 1, 2);
    }

    void play() {
        scenario.note("combined " + combined + ", history " + withHistory + ", permissions " + permissions);
        IntStream.range(0, 3).forEach(unused -> people.add(newPerson()));
        IntStream.range(0, random.between(1, 2)).forEach(unused -> addSite());
        undisturbedRun();
        for (int round = random.between(3, 6); round > 0; round--) {
            for (int i = random.between(1, 5); i > 0; i--) {
                edit();
            }
            if (random.oneIn(3)) {
                period = Duration.ofDays(random.among(1, 3, 10));
                scenario.note("purge_deleted_after: " + period.toDays() + "d");
            }
            if (!masksTeam && random.oneIn(8)) {
                masksTeam = true;
                model.maskTeam();
                scenario.note("Team is masked");
            }
            if (random.oneIn(3)) {
                erase(random.pick(people));
            }
            if (random.oneIn(2)) {
                undisturbedRun();
            } else {
                disturbedRun();
            }
        }
        undisturbedRun();
    }

    private Principal newPerson() {
        Principal person =
                rig.tenant().addPerson("Name" + random.serial() + "x", "login" + random.serial() + "@contoso.com");
        model.notePerson(person);
        return person;
    }

    private void addSite() {
        SpList list = rig.tenant()
                .addSite("/sites/team" + lists.size())
                .addList("Cases")
                .addColumn("Lead", ColumnSpec.person())
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Notes", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT));
        lists.add(list);
        scenario.note("the site " + list.site().path() + " comes");
        IntStream.range(0, 3).forEach(unused -> addCase(list));
    }

    /** Each has a member of its team whom nothing else names. */
    private void addCase(SpList list) {
        String title = "Case" + random.serial() + "x";
        Principal lead = random.pick(people);
        Principal member = newPerson();
        int id = list.add(Values.title(title)
                .people("Lead", lead)
                .people("Team", member, random.pick(people))
                .text("Notes", "About " + title)
                .by(random.pick(people)));
        if (random.oneIn(2)) {
            list.permissions().restrict(id, lead);
        }
        cases.add(new Case(list, id, title, lead));
        model.noteItem(title, List.of(title, member.name(), member.login()));
        scenario.note(list.site().path() + " gets " + title + ", led by " + lead.name());
    }

    private void edit() {
        Case some = random.pick(cases);
        int event = random.between(0, 11);
        if (event == 0 && lists.size() < 3) {
            addSite();
        } else if (event == 1) {
            Principal person = random.pick(people);
            person.changeLogin("login" + random.serial() + "@contoso.com");
            person.changeEmail(person.login());
            model.notePerson(person);
            scenario.note(person.name() + " becomes " + person.login());
        } else if (event == 2 && random.oneIn(2)) {
            reset(some.list());
        } else if (event == 3) {
            addCase(some.list());
        } else if (!some.isLive()) {
            if (random.oneIn(2)) {
                some.list().restore(some.id());
                model.restored(some.title());
                scenario.note(some.title() + " is restored");
            }
        } else if (event < 7 || some.list().items().size() == 1) {
            some.list()
                    .edit(
                            some.id(),
                            Values.of().text("Notes", "More " + random.serial()).by(random.pick(people)));
            scenario.note(some.title() + " is edited");
        } else {
            some.list().delete(some.id());
            scenario.note(some.title() + " is deleted");
        }
    }

    private void reset(SpList list) {
        if (rig.status().stream()
                .anyMatch(each -> each.list().siteUrl().equals(list.site().url()))) {
            scenario.note("RESET " + list.site().path());
            rig.reset("Cases", list.site().url());
        }
        model.forgetRows();
    }

    /** One that is stopped is left to the runs, unless it had recorded nothing. */
    private void erase(Principal person) {
        Optional<String> login = model.storedLogin(person);
        if (login.isEmpty() || model.isErased(person)) {
            return;
        }
        List<StateRecord> before = erasureRecords();
        int step = random.oneIn(3) ? -1 : random.between(0, random.among(4, 15, 60));
        boolean crashed = scenario.crashesAt(
                step, "ERASE " + login.get(), () -> rig.change(scenario::open, copy -> copy.erase(login.get())));
        model.reread();
        if (!crashed || !erasureRecords().equals(before)) {
            model.erased(person);
        }
    }

    private List<StateRecord> erasureRecords() {
        try (Destination destination = rig.store().openReadOnly()) {
            return destination.state("erased-people/");
        }
    }

    private void undisturbedRun() {
        passTime();
        for (int i = 0; i < shards; i++) {
            scenario.note("RUN shard " + i);
            run(Scenario.shard(i, shards), Duration.ZERO);
        }
        List<Case> live = cases.stream().filter(Case::isLive).toList();
        model.check(rig.time().now(), period, live.stream().map(Case::title).collect(Collectors.toSet()));
        live.forEach(each -> model.checkLead(each.title(), each.lead()));
        rig.assertVerifies();
    }

    private void disturbedRun() {
        passTime();
        Duration clockError = Duration.ofDays(random.among(0, 0, 400, period == null ? 0 : -400));
        RunOptions options =
                new RunOptions(List.of(), random.oneIn(6), false, new Shard(random.between(0, shards - 1), shards));
        scenario.crashesAt(
                random.between(0, random.among(10, 40, 200)),
                "RUN " + options + " with the clock off by " + clockError.toDays() + " days",
                () -> run(options, clockError));
    }

    private void passTime() {
        int days = random.among(0, 0, 2, 4, 12);
        rig.time().clock().advance(Duration.ofDays(days));
        scenario.note(days + " days pass");
    }

    private void run(RunOptions options, Duration clockError) {
        try {
            rig.withClockError(
                    clockError,
                    () -> scenario.run(replication(), options)
                            .warnings()
                            .forEach(warning -> scenario.note("  " + warning)));
        } finally {
            model.runEnded(rig.time().now(), clockError.isZero(), period);
        }
    }

    private Replication replication() {
        Config config = new Config(
                Replication.of(lists.stream().map(list -> list.site().url()).toArray(String[]::new)));
        config = combined
                ? config.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/team*"), "team")
                : config;
        config = masksTeam ? config.masking(Mask.HASH, "Team") : config;
        config = withHistory ? config.withHistory() : config;
        config = permissions
                ? config.withPermissions(
                        scenario.seed % 2 == 0 ? ListSettings.ReadersSee.OWN : ListSettings.ReadersSee.ALL)
                : config;
        return config.replication().purgingDeletedAfter(period);
    }
}
