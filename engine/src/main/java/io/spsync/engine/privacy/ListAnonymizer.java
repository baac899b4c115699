package io.spsync.engine.privacy;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Person;
import io.spsync.engine.features.embeddings.StaleVectors;
import io.spsync.engine.features.permissions.ErasedReaders;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.repair.PersonCells;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.StoredList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Takes the erased people out of one list, under its lock. Safe to repeat after a stop: the list's state keeps their
 * logins until no row has the ids that follow from them.
 */
final class ListAnonymizer {
    private final StoredList list;
    private final ErasedPeople erased;
    private final PersonCells cells;
    private final Instant now;
    private final Map<UUID, Person> replacements = new HashMap<>();
    private final Set<Person> introduced = new HashSet<>();
    private Stored<KnownPeople> known;
    private boolean changed;

    /** @param users the erased people's rows in {@code sp_users} */
    ListAnonymizer(
            StoredList list,
            Stored<KnownPeople> known,
            ErasedPeople erased,
            List<Person> users,
            List<ItemFeature> features,
            Instant now) {
        this.list = list;
        this.known = known;
        this.erased = erased;
        this.cells = new PersonCells(list, features);
        this.now = now;
        users.forEach(user -> replacements.put(UsersTable.idOf(user), erased.anonymousIn(list.key())));
        List<Mention> mentions = new ArrayList<>(Mention.in(list.state(), known.value()));
        // Where a current and a former entry have one login, live rows must get the current one's id.
        Collections.reverse(mentions);
        mentions.stream()
                .filter(mention -> erased.hasLogin(mention.person().login()))
                .forEach(mention -> replacements.put(UsersTable.idOf(mention.person()), successor(mention)));
    }

    /** How many rows point at them, by table. It writes nothing. */
    Map<String, Long> rows() {
        Map<String, Long> rows = new TreeMap<>();
        for (Table table : cells.ids()) {
            list.items().scan(table, row -> {
                if (IntStream.range(table.keySize(), row.size())
                        .anyMatch(i -> row.get(i) instanceof UUID id && isErased(id))) {
                    rows.merge(table.name(), 1L, Long::sum);
                }
            });
        }
        return rows;
    }

    void run() {
        removeGrants();
        if (!replacements.isEmpty()
                || PersonCells.hasPseudonyms(list.state())
                || !known.value().pseudonyms().isEmpty()) {
            cells.ids().forEach(this::replaceIds);
        }
        cells.lookups().forEach(this::blankLookup);
        blankIssues();
        List<StateChange> people = replacePeople();
        // A stopped pass may have left writes that readers have yet to see.
        if (list.state().mayHaveRemnants()) {
            list.items().finish(list.tables());
        }
        list.state().followErasures(erased.revisionFor(Mention.collectionOf(list.state())));
        list.commit(List.of(), people);
    }

    private boolean isErased(UUID id) {
        return replacements.containsKey(id) || erased.hasPseudonym(id);
    }

    private UUID introduceSuccessorOf(UUID id) {
        Person successor = replacements.get(id);
        if (successor == null) {
            return Masker.ERASED;
        }
        introduce(successor);
        return UsersTable.idOf(successor);
    }

    private Person successor(Mention mention) {
        return erased.knowsAccount(mention) ? erased.conceal(mention) : erased.anonymousIn(list.key());
    }

    private void removeGrants() {
        if (list.mapping().features().permissions() == null) {
            return;
        }
        ErasedReaders readers = new ErasedReaders(list.destination(), list.mapping(), erased);
        if (!readers.granted().isEmpty()) {
            list.state().permissions().readAgain(readers.granted(), now);
            list.save();
        }
        readers.remove(list.batchSize(), this::commit);
    }

    private void replaceIds(Table table) {
        Map<Integer, Table> columns = new TreeMap<>();
        Map<Integer, Batcher<Row>> patches = new TreeMap<>();
        for (int i = table.keySize(); i < table.columns().size(); i++) {
            Table column = table.select(List.of(table.columns().get(i).name()));
            columns.put(i, column);
            patches.put(i, new Batcher<>(list.batchSize(), rows -> patch(column, rows)));
        }
        list.items()
                .scan(
                        table,
                        row -> patches.forEach((i, patch) -> {
                            if (row.get(i) instanceof UUID id && isErased(id)) {
                                patch.accept(ItemTable.withKeyOf(
                                        row, requireNonNull(columns.get(i)), introduceSuccessorOf(id)));
                            }
                        }));
        patches.values().forEach(Batcher::flush);
    }

    private void blankLookup(Table lookup) {
        int id = lookup.keySize();
        Table text = lookup.select(List.of(lookup.columns().get(id + 1).name()));
        UUID collection = Mention.collectionOf(list.state());
        List<String> sources = list.mapping().columns().stream()
                .filter(column -> column.names().contains(lookup.name())
                        || column.names().contains(lookup.columns().get(id).name()))
                .map(MappedColumn::sourceName)
                .toList();
        Batcher<Row> patches = new Batcher<>(list.batchSize(), rows -> {
            List<Integer> ids =
                    rows.stream().map(ItemTable::idOf).distinct().sorted().toList();
            commit(StaleVectors.erase(list.destination(), list.key(), list.mapping(), sources, ids));
            patch(text, rows);
        });
        list.items().scan(lookup, row -> {
            if (row.get(id) instanceof Long target
                    && erased.isShownBy(collection, target, row.get(id + 1, String.class))) {
                patches.accept(ItemTable.withKeyOf(row, text));
            }
        });
        patches.flush();
    }

    private void blankIssues() {
        if (!list.mayHaveIssues()) {
            return;
        }
        Table raw = OwnTables.ISSUES.select(List.of("raw_value"));
        Batcher<Row> patches = new Batcher<>(list.batchSize(), rows -> commit(List.of(Write.patch(raw, rows))));
        list.items().scanIssues(list.mapping().issueTables(), List.of("raw_value"), issue -> {
            if (issue.get(raw.keySize()) instanceof String text && erased.isQuotedIn(text)) {
                patches.accept(ItemTable.withKeyOf(issue, raw));
            }
        });
        patches.flush();
    }

    /** Returns the change of the list's people, if there is one. */
    private List<StateChange> replacePeople() {
        KnownPeople people = known.value();
        Map<String, Person> current = new TreeMap<>();
        for (String key : people.people().keySet()) {
            Mention mention = Mention.current(list.state(), people, key);
            Person kept = erased.conceal(mention);
            if (!kept.equals(mention.person())) {
                current.put(key, kept);
            }
        }
        Map<String, Mention> former = new TreeMap<>();
        for (String key : people.former().keySet()) {
            Mention mention = Mention.former(list.state(), people, key);
            Person person = mention.person();
            if (erased.hasLogin(person.login()) || !erased.conceal(mention).equals(person)) {
                former.put(key, mention);
            }
        }
        if (current.isEmpty()
                && former.isEmpty()
                && people.pseudonyms().values().stream().noneMatch(erased::hasPseudonym)) {
            return List.of();
        }
        current.values().forEach(this::introduce);
        former.forEach((key, mention) -> {
            String login = mention.person().login();
            people.former().remove(key);
            if (!erased.hasLogin(login)) {
                // Somebody else has that login now, and rows may still point at its id.
                people.former().put(login, new Person(login, login, null, false));
            }
        });
        people.people().putAll(current);
        people.pseudonyms().replaceAll((token, id) -> erased.hasPseudonym(id) ? Masker.ERASED : id);
        people.former().values().removeAll(current.values());
        begin();
        return List.of(known.change());
    }

    /** The state must know a person before {@code sp_users} does, and that before any row points at them. */
    private void introduce(Person person) {
        if (introduced.add(person)) {
            begin();
            known.value().former().put(person.login(), person);
            list.commit(List.of(), List.of(known.change()));
            known = known.committed();
            commit(UsersTable.upsert(list.destination(), person));
        }
    }

    private void patch(Table table, List<Row> rows) {
        Write stamps = list.items().stamp(rows, now);
        commit(
                list.has(stamps.table())
                        ? List.of(stamps, Write.patch(table, rows))
                        : List.of(Write.patch(table, rows)));
    }

    private void commit(List<Write> writes) {
        if (!writes.isEmpty()) {
            begin();
            list.commit(writes, List.of());
        }
    }

    private void begin() {
        if (!changed) {
            list.state().owed().oweExpunge(true);
            list.save();
            changed = true;
        }
    }
}
