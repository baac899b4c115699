package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SavedReplications;
import io.spsync.app.desktop.store.Vault;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.runtime.Host;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every replication of the running app, each with its worker. */
public final class Replications implements AutoCloseable {
    private final SavedReplications library;
    private final Vault vault;
    private final Host host;
    private final Consumer<Throwable> trace;
    private final Map<String, Worker> workers = new ConcurrentSkipListMap<>();
    private final List<Problem> unreadable = new CopyOnWriteArrayList<>();

    public Replications(SavedReplications library, Vault vault, Host host, Consumer<Throwable> trace) {
        this.library = library;
        this.vault = vault;
        this.host = host;
        this.trace = trace;
    }

    /** Takes up the saved replications and their schedules. */
    public void open() {
        for (String id : library.ids()) {
            try {
                SavedReplication saved = library.read(id);
                if (saved.isSample()) {
                    library.sample().start();
                }
                Worker worker = newWorker(saved);
                workers.put(id, worker);
                worker.adopt(saved, () -> {});
            } catch (SyncException failure) {
                unreadable.add(Problem.of(failure));
            }
        }
    }

    public SavedReplications library() {
        return library;
    }

    public Vault vault() {
        return vault;
    }

    public Host host() {
        return host;
    }

    public List<Worker> workers() {
        return List.copyOf(workers.values());
    }

    public List<Problem> unreadable() {
        return List.copyOf(unreadable);
    }

    public Worker worker(String id) {
        Worker worker = workers.get(id);
        if (worker == null) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND, "There is no such replication.", "It may have been removed in another tab.");
        }
        return worker;
    }

    /** With no secrets if they are lost, which an edit then asks for, and which the copy's pages may not need. */
    public Proposal withSecrets(SavedReplication saved) {
        try {
            return new Proposal(saved, vault.read(saved));
        } catch (SyncException lost) {
            return new Proposal(saved, Map.of());
        }
    }

    /** The one check that keeps a page from undoing what another has saved or removed since it was drawn. */
    public Worker unchangedSince(String id, String revision) {
        Worker worker = workers.get(id);
        if (worker == null || !worker.saved().revision().equals(revision)) {
            throw new SyncException(
                    ErrorCode.STATE_CONFLICT,
                    "This replication was " + (worker == null ? "removed" : "changed") + " on another page.",
                    "Nothing from this page was saved. Start again from your replications.");
        }
        return worker;
    }

    /**
     * @param before what the proposal is an edit of; null for a new replication
     * @param location what its destination calls itself; empty if that was not reached
     * @param jobs to do under the new settings
     */
    public synchronized SavedReplication save(
            Proposal proposal, @Nullable Proposal before, String location, List<Job> jobs) {
        SavedReplication saved = proposal.succeeding(before, location);
        Worker worker = before == null
                ? null
                : unchangedSince(saved.id(), before.replication().revision());
        check(proposal, worker);
        Worker own = worker == null ? newWorker(saved) : worker;
        // Under the worker's lock, so that a scheduled run cannot start before the jobs.
        synchronized (own) {
            own.adopt(saved, () -> {
                vault.write(saved.id(), proposal.secrets());
                library.write(saved);
            });
            jobs.forEach(own::submit);
        }
        workers.put(saved.id(), own);
        return saved;
    }

    /**
     * Fails if it could not be saved.
     *
     * @param worker of the replication that it is an edit of; null for a new one
     */
    public void check(Proposal proposal, @Nullable Worker worker) {
        SavedReplication saved = proposal.replication();
        library.config(proposal);
        for (Worker other : workers()) {
            if (!other.equals(worker)
                    && (other.saved().id().equals(saved.id())
                            || other.saved().title().equalsIgnoreCase(saved.title()))) {
                throw SyncException.config(
                        "Another replication is called '" + other.saved().title() + "'.", "Choose another name.");
            }
        }
    }

    /** Queues what a page asked for, unless the settings that it showed have changed. */
    public synchronized void submit(String id, String revision, Job... jobs) {
        Worker worker = unchangedSince(id, revision);
        Stream.of(jobs).forEach(worker::submit);
    }

    /** Changes settings of a replication as it is now. It may not change the destination, or name a new secret. */
    public synchronized void amend(String id, UnaryOperator<SavedReplication> change) {
        Worker worker = worker(id);
        Proposal before = new Proposal(worker.saved(), Map.of());
        SavedReplication changed = new Proposal(change.apply(worker.saved()), Map.of()).succeeding(before, "");
        library.export(changed);
        worker.adopt(changed, () -> library.write(changed));
    }

    /** Under the lock of every save, so that the file cannot be of earlier settings. */
    public synchronized void offerToAgents(String id) {
        library.writeAgentFile(worker(id).saved());
    }

    /** Leaves the copy as it is. */
    public synchronized void remove(String id, String revision) {
        Worker worker = unchangedSince(id, revision);
        worker.halt();
        if (!worker.awaitHalt()) {
            worker.adopt(worker.saved(), () -> {});
            throw SyncException.config("Its run has not stopped yet.", "Try again in a moment.");
        }
        library.delete(id);
        workers.remove(id);
        vault.delete(id);
        worker.forgetHistory();
    }

    @Override
    public void close() {
        workers().forEach(Worker::halt);
        workers().forEach(Worker::awaitHalt);
    }

    private Worker newWorker(SavedReplication saved) {
        return new Worker(
                saved,
                new RunHistory(library.folder().resolve("history"), saved.id()),
                current -> library.config(current.settings(), vault.read(current)),
                host,
                trace);
    }
}
