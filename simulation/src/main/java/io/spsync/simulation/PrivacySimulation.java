package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.engine.VerifyReport;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeTime;
import io.spsync.testkit.sync.WrongClock;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One seed's story of purges and erasures, which come at any time and may be cut short at any step. */
public final class PrivacySimulation {
    private static final Set<String> WRITES = Set.of("commit", "evolve", "drop", "finish", "expunge");

    private static final Optional<Secret> MASK_KEY = Optional.of(new Secret("0123456789abcdef".repeat(2)));

    private final long seed;
    private final SandboxServer server;
    private final StoreFixture store;
    private final Dice dice;
    private final PrivacyModel model;
    private final FakeTime time = new FakeTime();
    private final Tenant tenant = new Tenant("contoso.sharepoint.com", time.clock());
    private final List<SpList> lists = new ArrayList<>();
    private final List<Principal> people = new ArrayList<>();
    private final List<Case> cases = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final boolean combined;
    private final boolean withHistory;
    private final boolean permissions;
    private final int shards;
    private Bug bug = Bug.NONE;
    private @Nullable Duration period;
    private boolean masksTeam;
    private int stepsLeft = -1;

    private record Case(SpList list, int id, String title, Principal lead) {
        boolean isLive() {
            return list.find(id).isPresent();
        }
    }

    /** The server and the store, which must be empty, stay the caller's to close. */
    PrivacySimulation(long seed, SandboxServer server, StoreFixture store, @Nullable Path files) {
        this.seed = seed;
        this.server = server;
        this.store = store;
        dice = new Dice(seed);
        model = new PrivacyModel(store, files);
        combined = dice.oneIn(2);
        withHistory = dice.oneIn(2);
        permissions = dice.oneIn(2);
        shards = dice.among(1, 1, 2);
        if (store instanceof MemoryStore memory) {
            memory.beforeEachMutation(mutation -> step());
        }
    }

    /** Plants a bug in the engine, to show that it is caught. */
    public PrivacySimulation planting(Bug planted) {
        bug = planted;
        return this;
    }

    /** Returns its history, and fails with the seed, what is wrong and the history. */
    public List<String> play() {
        try {
            server.serve(tenant);
            history.add("combined " + combined + ", history " + withHistory + ", permissions " + permissions);
            IntStream.range(0, 3).forEach(unused -> people.add(newPerson()));
            IntStream.range(0, dice.between(1, 2)).forEach(unused -> addSite());
            calmRun();
            for (int round = dice.between(3, 6); round > 0; round--) {
                for (int i = dice.between(1, 5); i > 0; i--) {
                    edit();
                }
                if (dice.oneIn(3)) {
                    period = Duration.ofDays(dice.among(1, 3, 10));
                    history.add("purge_deleted_after: " + period.toDays() + "d");
                }
                if (!masksTeam && dice.oneIn(8)) {
                    masksTeam = true;
                    model.maskTeam();
                    history.add("Team is masked");
                }
                if (dice.oneIn(3)) {
                    erase(dice.pick(people));
                }
                if (dice.oneIn(2)) {
                    calmRun();
                } else {
                    disturbedRun();
                }
            }
            calmRun();
            return history;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Seed " + seed + ", privacy: " + failure + "\nIts history:\n" + String.join("\n", history),
                    failure);
        }
    }

    private Principal newPerson() {
        Principal person = tenant.addPerson("Name" + dice.serial() + "x", "login" + dice.serial() + "@contoso.com");
        model.notePerson(person);
        return person;
    }

    private void addSite() {
        SpList list = tenant.addSite("/sites/team" + lists.size())
                .addList("Cases")
                .addColumn("Lead", ColumnSpec.person())
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Notes", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT));
        lists.add(list);
        history.add("the site " + list.site().path() + " comes");
        IntStream.range(0, 3).forEach(unused -> addCase(list));
    }

    /** Each has a member of its team whom nothing else names. */
    private void addCase(SpList list) {
        String title = "Case" + dice.serial() + "x";
        Principal lead = dice.pick(people);
        Principal member = newPerson();
        int id = list.add(Values.title(title)
                .people("Lead", lead)
                .people("Team", member, dice.pick(people))
                .text("Notes", "About " + title)
                .by(dice.pick(people)));
        if (dice.oneIn(2)) {
            list.permissions().restrict(id, lead);
        }
        cases.add(new Case(list, id, title, lead));
        model.noteItem(title, List.of(title, member.name(), member.login()));
        history.add(list.site().path() + " gets " + title + ", led by " + lead.name());
    }

    private void edit() {
        Case some = dice.pick(cases);
        int event = dice.between(0, 11);
        if (event == 0 && lists.size() < 3) {
            addSite();
        } else if (event == 1) {
            Principal person = dice.pick(people);
            person.changeLogin("login" + dice.serial() + "@contoso.com");
            person.changeEmail(person.login());
            model.notePerson(person);
            history.add(person.name() + " becomes " + person.login());
        } else if (event == 2 && dice.oneIn(2)) {
            reset(some.list());
        } else if (event == 3) {
            addCase(some.list());
        } else if (!some.isLive()) {
            if (dice.oneIn(2)) {
                some.list().restore(some.id());
                model.restored(some.title());
                history.add(some.title() + " is restored");
            }
        } else if (event < 7 || some.list().items().size() == 1) {
            some.list()
                    .edit(
                            some.id(),
                            Values.of().text("Notes", "More " + dice.serial()).by(dice.pick(people)));
            history.add(some.title() + " is edited");
        } else {
            some.list().delete(some.id());
            history.add(some.title() + " is deleted");
        }
    }

    private void reset(SpList list) {
        try (Destination destination = store.open()) {
            StoredCopy copy = new StoredCopy("default", destination, time);
            if (copy.status().stream()
                    .anyMatch(each -> each.list().siteUrl().equals(list.site().url()))) {
                history.add("RESET " + list.site().path());
                copy.reset("Cases", list.site().url());
            }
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
        stepsLeft = dice.oneIn(3) ? -1 : dice.between(0, dice.among(4, 15, 60));
        history.add("ERASE " + login.get() + ", to stop at step " + stepsLeft);
        try (Destination destination = tapped(store.open())) {
            new StoredCopy("default", destination, time)
                    .withMaskKey(() -> MASK_KEY)
                    .erase(login.get());
            model.erased(person);
        } catch (RunFaults.Crash crash) {
            history.add("  the erasure crashed");
            if (!erasureRecords().equals(before)) {
                model.erased(person);
            }
        } finally {
            stepsLeft = -1;
        }
    }

    private List<StateRecord> erasureRecords() {
        try (Destination destination = store.openReadOnly()) {
            return destination.state("erased-people/");
        }
    }

    private void calmRun() {
        passTime();
        for (int i = 0; i < shards; i++) {
            history.add("RUN shard " + i);
            run(new RunOptions(List.of(), false, false, new Shard(i, shards)), Duration.ZERO);
        }
        List<Case> live = cases.stream().filter(Case::isLive).toList();
        model.check(time.now(), period, live.stream().map(Case::title).collect(Collectors.toSet()));
        live.forEach(each -> model.checkLead(each.title(), each.lead()));
        for (VerifyReport.ListCheck list : engine(
                        store.openReadOnly(), Duration.ZERO, engine -> engine.verify(RunOptions.DEFAULT))
                .lists()) {
            assertThat(list.failure()).isNull();
            assertThat(list.examples())
                    .as("what verify finds in " + list.list().label())
                    .isEmpty();
        }
    }

    private void disturbedRun() {
        passTime();
        Duration clockError = Duration.ofDays(dice.among(0, 0, 400, period == null ? 0 : -400));
        RunOptions options =
                new RunOptions(List.of(), dice.oneIn(6), false, new Shard(dice.between(0, shards - 1), shards));
        stepsLeft = dice.between(0, dice.among(10, 40, 200));
        history.add("RUN " + options + " with the clock off by " + clockError.toDays() + " days, to stop at step "
                + stepsLeft);
        try {
            run(options, clockError);
        } catch (RunFaults.Crash crash) {
            history.add("  the run crashed");
        } finally {
            stepsLeft = -1;
        }
    }

    private void passTime() {
        int days = dice.among(0, 0, 2, 4, 12);
        time.clock().advance(Duration.ofDays(days).plusMinutes(1));
        history.add(days + " days pass");
    }

    private void run(RunOptions options, Duration clockError) {
        try {
            RunReport report = engine(tapped(store.open()), clockError, engine -> engine.run(options));
            assertThat(report.lists()).extracting(RunReport.ListRun::failure).allMatch(Objects::isNull);
            report.warnings().forEach(warning -> history.add("  " + warning));
        } finally {
            model.runEnded(time.now(), clockError.isZero(), period);
        }
    }

    private Replication replication() {
        Config config = new Config(
                Replication.of(lists.stream().map(list -> list.site().url()).toArray(String[]::new)));
        config = combined
                ? config.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/team*"), "team")
                : config;
        config = masksTeam
                ? config.defaults(ListSettings.builder()
                        .maskColumns(Map.of("Team", Mask.HASH))
                        .build())
                : config;
        config = withHistory ? config.withHistory() : config;
        config = permissions
                ? config.withPermissions(seed % 2 == 0 ? ListSettings.ReadersSee.OWN : ListSettings.ReadersSee.ALL)
                : config;
        return bug.misread(config.replication().purgingDeletedAfter(period));
    }

    /** Once it has crashed, every later write does too, as a process that is gone makes none. */
    private void step() {
        if (stepsLeft == 0) {
            throw new RunFaults.Crash();
        }
        stepsLeft -= stepsLeft > 0 ? 1 : 0;
    }

    private Destination tapped(Destination destination) {
        return WriteSteps.of(destination, WRITES, this::step, bug);
    }

    private <T> T engine(Destination destination, Duration clockError, Function<Engine, T> command) {
        Timekeeper local = new Timekeeper() {
            @Override
            public Instant now() {
                return time.now().plus(clockError);
            }

            @Override
            public void sleep(Duration wait) {
                time.sleep(wait);
            }
        };
        GraphSettings graph = GraphSettings.of(URI.create(server.graphUrl())).withTime(local);
        try (destination;
                Source source = new GraphSource(graph, Credential.fixed(new Secret(SandboxServer.TOKEN), "app"))) {
            return command.apply(new Engine(
                            replication(),
                            WrongClock.aheadBy(clockError, source),
                            destination,
                            Listener.NONE,
                            new Tuning(1, 0, local))
                    .withMaskKey(() -> MASK_KEY));
        }
    }
}
