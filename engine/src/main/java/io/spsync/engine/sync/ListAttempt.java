package io.spsync.engine.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.BuiltIns;
import io.spsync.engine.Event;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.Folders;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at one list under one plan: what its steps share. */
public record ListAttempt(
        RunContext context,
        SelectedList selected,
        Plan plan,
        SchemaTracker schema,
        StoredSchema storedSchema,
        ListCommitter committer,
        ListStats stats,
        Turn turn) {
    public ListState state() {
        return committer.state();
    }

    public Destination destination() {
        return context.destination();
    }

    public ItemTable items() {
        return storedSchema.items();
    }

    public Issues issues() {
        return committer.issues();
    }

    public Table main() {
        return plan.layout().main();
    }

    public Layout layout() {
        return plan.layout();
    }

    /** Whether the list's own table had no rows when the attempt began. */
    public boolean startedEmpty() {
        return storedSchema.isEmpty(main().name());
    }

    public Instant now() {
        return context.now();
    }

    /** Notes in the state that the check was made now. */
    public void mark(Check check) {
        state().times().mark(check, now().toEpochMilli());
    }

    public Folders folders() {
        return new Folders(context.store(), selected.key());
    }

    /** Creates or extends some of the list's tables. */
    public void evolve(List<Table> tables) {
        context.combined()
                .of(plan.mapping())
                .ifPresentOrElse(
                        table -> table.evolve(
                                items(), tables, !storedSchema.missing().isEmpty()),
                        () -> tables.forEach(destination()::evolve));
    }

    public PlannedList planned() {
        return new PlannedList(context, selected, plan, storedSchema, state());
    }

    /** An event of this list, to be added to its state's outbox before the commit that stores the cause. */
    public Event event(Event.Kind kind, String detail) {
        return context.events()
                .event(kind, detail)
                .of(selected.named(plan.mapping().table()));
    }

    /** Tells the verbose log what the run does next, and why. */
    public void decided(String sentence) {
        Decisions.log(selected.named(plan.mapping().table()), sentence);
    }

    /**
     * Commits a feature's rows, together with the people whom they refer to.
     *
     * @param advance updates the list's state, which is saved with the rows
     */
    public void commit(ListPeople people, List<Write> writes, Runnable advance) {
        if (people.loginChanged()) {
            decided("Read every item again, as a person's login changed.");
            state().oweRereadFromStart();
        }
        commit(people, people.pending(), writes, List.of(), advance);
    }

    void commit(
            ListPeople people,
            ListPeople.Pending pending,
            List<Write> writes,
            List<StateChange> folders,
            Runnable progress) {
        Map<Boolean, List<Row>> users = pending.users().stream()
                .collect(Collectors.partitioningBy(user ->
                        context.users().find(user.require(0, UUID.class)).isEmpty()));
        List<Row> newUsers = requireNonNull(users.get(true));
        if (context.commits().atomic()
                || (pending.state().isEmpty() && folders.isEmpty())
                || (writes.isEmpty() && newUsers.isEmpty())) {
            commitTogether(people, pending, writes, folders, progress);
            return;
        }
        // Without transactions, the state must know a row's folder and people first: its item could be gone by the
        // replay. That holds for a new row of sp_users too, which no exclusion could otherwise find.
        commitTogether(
                people,
                new ListPeople.Pending(requireNonNull(users.get(false)), pending.state()),
                List.of(),
                folders,
                () -> {});
        commitTogether(people, new ListPeople.Pending(newUsers, List.of()), writes, List.of(), progress);
    }

    private void commitTogether(
            ListPeople people,
            ListPeople.Pending pending,
            List<Write> writes,
            List<StateChange> folders,
            Runnable progress) {
        committer.commit(
                Stream.concat(context.users().writes(pending.users()).stream(), writes.stream())
                        .toList(),
                Stream.concat(pending.state().stream(), folders.stream()).toList(),
                progress);
        people.committed(pending);
    }

    /**
     * Commits patches to one table a batch at a time, and stamps their items as synced.
     *
     * @param table the key and the columns to set
     */
    public Batcher<Row> patching(Table table) {
        return patching(items(), table);
    }

    Batcher<Row> patching(ItemTable items, Table table) {
        return new Batcher<>(batchSize(), rows -> {
            committer.commit(List.of(items.stamp(rows, now()), Write.patch(table, rows)));
            stats.patched(rows);
        });
    }

    /** The column that holds each item's folder, if the copy has one. */
    public Optional<String> folderColumn() {
        if (selected.list().library()) {
            return Optional.of(StandardColumns.FOLDER_PATH);
        }
        return plan.layout().fields().stream()
                .filter(field -> BuiltIns.isFolder(field.source()))
                .map(field -> field.columns().get(0).name())
                .findFirst();
    }

    public int batchSize() {
        return context.commits().maxItems();
    }

    /** How many single reads cost about as much quota as reading a whole list of so many items, with some to spare. */
    public static int worthFetching(int items) {
        return 200 + items / 500;
    }
}
