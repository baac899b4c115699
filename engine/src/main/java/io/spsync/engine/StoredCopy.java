package io.spsync.engine;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.engine.adopt.ReplicationRenaming;
import io.spsync.engine.catalog.CatalogSchema;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.catalog.UncopiedLists;
import io.spsync.engine.features.embeddings.EmbeddedLists;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.migrate.Migrator;
import io.spsync.engine.model.LookupTargets;
import io.spsync.engine.model.ModelReader;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.privacy.PersonErasure;
import io.spsync.engine.repair.ResetRemnants;
import io.spsync.engine.run.CopyStatus;
import io.spsync.engine.run.Features;
import io.spsync.engine.run.ListReset;
import io.spsync.engine.run.SiteRetirement;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.CopyContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What can be done with a replication's copy without reading SharePoint. */
public final class StoredCopy {
    /** Stands for every site of a combined table. */
    public static final String ALL_SITES = "*";

    private final String replication;
    private final Destination destination;
    private final Timekeeper time;
    private final StateStore store;
    private Masker masker = new Masker(Optional::empty);

    public StoredCopy(String replication, Destination destination, Timekeeper time) {
        this.replication = replication;
        this.destination = destination;
        this.time = time;
        this.store = new StateStore(destination);
    }

    /** Gives it the key of the {@code hash} mask, which {@link #erase} needs where a column of people is masked. */
    public StoredCopy withMaskKey(Supplier<Optional<Secret>> key) {
        masker = new Masker(key);
        return this;
    }

    /** The shape of {@code sp_sync_issues}. Its first column names the table that an issue is in. */
    public static Table issuesTable() {
        return OwnTables.ISSUES;
    }

    /**
     * For a caller whose sign-in failed before it had an {@link Engine}: withdraws the permissions that are overdue,
     * and returns warnings. It opens the destination only if the replication copies permissions.
     */
    public static List<String> withdrawPermissionsAfter(
            SyncException failure, Replication replication, Supplier<Destination> open, Timekeeper time) {
        return PermissionExpiry.withdrawAfter(failure, replication, open, time);
    }

    /** Fails if a newer SPSync wrote the destination's state, or if a migration or an adoption has not finished. */
    public void checkFormat() {
        store.checkFormat(replication);
    }

    /** The table of each list that was copied, without counting its rows as {@link #status} does. */
    public List<String> listTables() {
        return states().stream().map(state -> state.mapping().table()).toList();
    }

    /** Whether the replication has copied any list here. */
    public boolean exists() {
        return !states().isEmpty();
    }

    /** What the copy holds, as of the last run. It is empty if no run of this release has written it. */
    public Catalog catalog() {
        store.checkFormat();
        return new StoredCatalog(destination, replication).read();
    }

    /**
     * What may be reported from under the config as it is now. Fails, asking for a run, if the copy has none of its lists or
     * still holds values that it excludes or masks.
     */
    public CopyModel model(Replication config) {
        return new ModelReader(destination, config, states()).read();
    }

    /** Each lookup that holds text, whether or not the {@link #model} shows its list or its target. */
    public List<StoredLookup> lookups() {
        return LookupTargets.of(states(), new StoredCatalog(destination, replication).entries());
    }

    /** The embeddings of each list that has any, whether or not the {@link #model} shows it. */
    public List<StoredVectors> vectors() {
        return EmbeddedLists.of(
                destination, replication, states(), new StoredCatalog(destination, replication).entries());
    }

    /** The tables of the {@link #catalog}, in words. */
    public SchemaReport schema() {
        return CatalogSchema.stored(destination, replication, states());
    }

    /** The new columns and lists that wait for the config to name them, as of the last run. */
    public List<Held> held() {
        return new CopyStatus(checked()).held();
    }

    /**
     * Lets a new copy keep out what this one does: it gets what has passed the holds, and what the words of exclusions
     * and masks have matched. No rows move.
     *
     * @param target opens the new copy's destination for writing, and is not called if there is nothing to hand over
     * @return false if this destination has nothing of the replication, as when its file is missing
     */
    public boolean handOverRules(Supplier<Destination> target) {
        store.checkFormat();
        List<StateRecord> records = MatchedWords.all(destination, replication);
        if (!records.isEmpty()) {
            try (Destination opened = target.get()) {
                StateStore theirs = new StateStore(opened);
                theirs.commitWithFormat(records.stream()
                        .map(record -> MatchedWords.copy(theirs, record, record.key(), matches -> matches))
                        .toList());
            }
        }
        return !records.isEmpty() || exists();
    }

    /** The replication's latest events, newest first. */
    public List<Event> events(int limit) {
        return copy().events().latest(limit, states());
    }

    /** What each list keeps and no longer updates, without counting its rows as {@link #status} does. */
    public Map<ListName, List<Frozen>> frozen() {
        return new CopyStatus(checked()).frozen();
    }

    /** The failures of the last run that {@link #status} cannot show. */
    public List<UncopiedList> uncopied() {
        return new UncopiedLists(destination, replication).all();
    }

    /** How long a run's check of a list may go unrecorded in this destination. */
    public Duration checksSavedEvery() {
        return destination.capabilities().commits().costly() ? CheckTimes.COSTLY_SAVE_EVERY : Duration.ZERO;
    }

    public List<ListStatus> status() {
        return new CopyStatus(checked()).lists();
    }

    /** The tables and the view that {@link #reset(String)} would drop. */
    public List<String> tablesOf(String list) {
        return tablesOf(list, null);
    }

    /** The tables and view that {@link #reset(String, String)} would drop: none if other sites' rows stay in them. */
    public List<String> tablesOf(String list, @Nullable String site) {
        return find(list, site).dropped();
    }

    /** Drops a list's tables and state, and frees its names. Safe to repeat if it was stopped. */
    public void reset(String list) {
        reset(list, null);
    }

    /**
     * The same for the list of one site. From a combined table it removes only that site's rows.
     *
     * @param site its address or id, or {@link #ALL_SITES}; null if only one site has the list
     */
    public void reset(String list, @Nullable String site) {
        find(list, site).run();
    }

    /** Whether the destination's files may still hold what a reset removed. Each run then tries to clear them. */
    public boolean hasRemnantsOfReset() {
        return new ResetRemnants(destination).isOwed();
    }

    /** The lists that {@link #retire} would delete the items of. */
    public List<ListName> listsOf(String site) {
        return new SiteRetirement(checked(), site).lists();
    }

    /**
     * Deletes the items of a site and its subsites, as if SharePoint had reported each, and has runs leave them alone.
     * Safe to repeat if it was stopped.
     *
     * @param site its address in the copy, or its id
     * @return how many items were live
     */
    public long retire(String site, Replication.Deletes deletes) {
        return new SiteRetirement(checked(), site).retire(retiresForGood(deletes));
    }

    /** Whether {@link #retire} removes the rows, rather than marking them deleted. */
    public boolean retiresForGood(Replication.Deletes deletes) {
        return deletes == Replication.Deletes.HARD
                || destination.capabilities().upkeep().removesDeleted();
    }

    /** Has the next run read a retired site and its subsites again. */
    public void reinstate(String site) {
        new SiteRetirement(checked(), site).reinstate();
    }

    /**
     * What {@link #erase} would change. It fails if the copy knows nobody by that word, or several people.
     *
     * @param person their login or email
     */
    public ErasurePlan planErasure(String person) {
        return erasure(person).plan();
    }

    /**
     * Erases a person's name, login and email from every replication in the destination, and keeps later runs from
     * copying them. Free text is not searched. If it is stopped, the next run or a repeat finishes it.
     */
    public void erase(String person) {
        erasure(person).run();
    }

    /** Fails if {@link #migrate} would refuse at once. It reads no rows and writes nothing, so the target may be read-only. */
    public void checkMigration(Destination target, Migration migration) {
        migrator(target, migration, TableProgress.NONE).check();
    }

    /**
     * Moves the copy to an empty destination, and compares the two. It only reads this one, so that may be read-only and
     * in use. Safe to repeat if it was stopped, and until it has finished every other command refuses the target.
     */
    public MigrationReport migrate(Destination target, Migration migration, TableProgress progress) {
        return migrator(target, migration, progress).run();
    }

    /**
     * What {@link #adoptName} would take over. Empty if no other replication is named, and this one has lists of its own or
     * is the only one here.
     *
     * @param formerName null to look for the one name that the same config file has run under
     * @param origin see {@link Replication#origin}
     */
    public Optional<NameAdoption> planNameAdoption(@Nullable String formerName, @Nullable String origin) {
        return new ReplicationRenaming(copy()).plan(formerName, origin);
    }

    /**
     * Gives this replication all that was copied under another name. Safe to repeat if it was stopped, and until it has
     * finished every other command refuses both names.
     */
    public void adoptName(String formerName) {
        new ReplicationRenaming(copy()).run(formerName);
    }

    /** A text that the caller keeps with the replication's state. */
    public Optional<String> note(String name) {
        return noteRecord(name).map(StateRecord::value);
    }

    public void keepNote(String name, String text) {
        long revision = noteRecord(name).map(StateRecord::revision).orElse(StateChange.ABSENT);
        store.commit(List.of(new StateChange(noteKey(name), revision, text)));
    }

    private Optional<StateRecord> noteRecord(String name) {
        store.checkFormat();
        return destination.state(noteKey(name)).stream().findFirst();
    }

    private String noteKey(String name) {
        return "note/" + Uuids.of(replication) + "/" + Uuids.of(name);
    }

    private CopyContext copy() {
        return CopyContext.of(destination, replication, time, null);
    }

    private CopyContext checked() {
        checkFormat();
        return copy();
    }

    private List<ListState> states() {
        return checked().lists();
    }

    private ListReset find(String list, @Nullable String site) {
        return ListReset.of(checked(), list, site, ALL_SITES.equals(site));
    }

    private PersonErasure erasure(String person) {
        AdoptionJournal.requireNone(destination);
        return new PersonErasure(copy(), Features.all(null), states(), masker, person);
    }

    private Migrator migrator(Destination target, Migration migration, TableProgress progress) {
        if (!migration.from().name().equals(replication)) {
            throw new IllegalArgumentException("The migration is from another replication than " + replication);
        }
        return new Migrator(destination, target, migration, time, progress);
    }
}
