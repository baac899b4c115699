package io.spsync.app.recording;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.ReadPlan;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.graph.GraphSource;
import io.spsync.sql.sqlite.SqliteMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Records a sample of a config's lists. The real engine copies the sample into memory, so the recording holds
 * exactly the requests that a replay will make. The config's destination, embedder and webhook are never reached.
 */
public record Recorder(Host host, Config config, Listener listener) {
    /** Versions and permissions cost several units an item. */
    private static final int COSTLY_ITEMS = 3;

    /**
     * @param text the file's content
     * @param run what the engine made of the sample. It has real names, and is not part of the recording.
     */
    public record Result(String text, int requests, List<Assumption> assumptions, RunReport run) {
        /** A sentence for each list that failed. */
        public List<String> failures() {
            return run.lists().stream()
                    .flatMap(list -> Stream.ofNullable(list.failure())
                            .map(failure ->
                                    list.list().label() + " failed, which the recording shows: " + failure.problem()))
                    .toList();
        }
    }

    /** What Graph refuses or fails is recorded too. It throws only where nothing could be asked, as without a sign-in. */
    public Result record() {
        SiteSample sites = new SiteSample(config.replication());
        Sampler sampler = new Sampler(sites);
        Replication replication = sites.replication();
        RunReport run;
        Inventory inventory;
        try (OpenReplication open = host.open(config)) {
            GraphSource source = open.tap(sampler);
            run = copy(open, replication);
            List<ReadPlan> plans = sampler.plans();
            Map<String, ReadPlan> latest = new LinkedHashMap<>();
            plans.forEach(plan ->
                    latest.put(Route.list(plan.list().site(), plan.list().id()), plan));
            latest.forEach((list, plan) -> probe(source, list, plan));
            latest.values().stream()
                    .map(plan -> plan.list().site().id())
                    .distinct()
                    .forEach(site -> source.probe("/beta/sites/" + site + "/settings"));
            inventory = new Inventory(sampler.exchanges());
            sampler.exchanges().forEach(new ExcludedValues(replication, plans, inventory)::removeFrom);
            SampledPeople.complete(sampler.exchanges(), inventory, target -> {
                source.probe(target);
                return sampler.exchanges().stream()
                        .filter(each -> each.target().equals(target))
                        .reduce((first, last) -> last);
            });
        }
        List<Exchange> exchanges = sampler.exchanges();
        List<Assumption> assumptions = new Assumptions(exchanges, inventory).check();
        Recording recording = scrub(replication, exchanges, inventory);
        String text = recording.text(assumptions);
        // An editor may save it as UTF-16 with CRLF, which more than doubles it.
        if (text.length() > Recording.MAX_BYTES / 3) {
            throw SyncException.config(
                    "The recording would be too large to send and replay.",
                    "Record with a config that names only the sites and lists that show the fault.");
        }
        return new Result(text, recording.exchanges().size(), assumptions, run);
    }

    private RunReport copy(OpenReplication open, Replication replication) {
        try (Destination destination = SqliteMemory.open()) {
            RunReport first = open.engine(replication, destination, listener).run(RunOptions.DEFAULT);
            SyncException.throwIfInterrupted();
            // Only a second run follows the cursors.
            open.engine(replication, destination, Listener.NONE).run(RunOptions.DEFAULT);
            return first;
        }
    }

    /** Takes the routes that a run takes only under other settings, or on other days. */
    private static void probe(GraphSource source, String list, ReadPlan plan) {
        List<Integer> ids = new ArrayList<>();
        source.probe("/v1.0" + list + "/contentTypes?$expand=columns");
        try (ListReader reader = source.open(plan, warning -> {})) {
            attempt(() -> reader.ids(ids::add));
            attempt(() -> ids.addAll(reader.watch().get()));
            List<Integer> few = ids.stream().limit(COSTLY_ITEMS).toList();
            attempt(() -> reader.list(null));
            attempt(() -> reader.fetch(ids.stream().limit(Sampler.PAGE_SIZE).toList(), page -> {}));
            attempt(() -> reader.versions(few));
            attempt(() -> source.grants(plan.list(), few, warning -> {}));
            attempt(() -> source.published(plan.list(), few, false));
        }
    }

    private static void attempt(Runnable requests) {
        try {
            requests.run();
        } catch (RuntimeException recorded) {
            // The reply that caused it is what the recording is for.
            SyncException.throwIfInterrupted();
        }
    }

    private Recording scrub(Replication replication, List<Exchange> exchanges, Inventory inventory) {
        Substitutes pseudonyms = new Substitutes();
        ReplyScrubber replies = new ReplyScrubber(
                pseudonyms,
                exchanges,
                inventory,
                HttpUrl.get(config.graphUrl().toString()),
                host.time().now());
        Map<String, Exchange> last = new HashMap<>();
        List<Exchange> kept = new ArrayList<>();
        for (Exchange exchange : exchanges) {
            // A replay repeats the last reply by itself. Repeated failures stay, since their number decides the
            // outcome.
            if (!exchange.equals(last.put(exchange.target(), exchange)) || !exchange.succeeded()) {
                kept.add(replies.scrub(exchange));
            }
        }
        return new Recording(
                new ConfigScrubber(new NameScrubber(pseudonyms), inventory, exchanges).scrub(replication), kept);
    }
}
