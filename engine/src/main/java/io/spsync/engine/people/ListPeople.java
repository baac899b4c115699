package io.spsync.engine.people;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Item;
import io.spsync.core.source.Person;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.core.source.Version;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The people that one list's rows point at, kept in its state so that a changed login is noticed. */
public final class ListPeople {
    private static final String UNRESOLVED = "unresolved:";
    private static final String UNKNOWN = "Unknown person ";

    /** What to commit with the rows that were mapped since the last commit. */
    public record Pending(List<Row> users, List<StateChange> state) {}

    private final Site site;
    private final ListKey key;
    private final StateStore store;
    private final SiteDirectory directory;
    private final UsersTable users;
    private final Consumer<String> warnings;
    private final Map<Integer, Person> known = new HashMap<>();
    private final Map<Integer, Person> met = new HashMap<>();
    private final Map<Integer, UUID> ids = new HashMap<>();
    private final Set<Integer> settled = new HashSet<>();
    private final Layout layout;
    private final Pseudonyms pseudonyms;
    private final boolean masksAuthor;
    private final boolean masksEditor;
    private Stored<KnownPeople> stored;
    private @Nullable ErasedPeople erased;

    /** Whether an erased person was met under an account that their record lacks. */
    private boolean metErased;

    public ListPeople(
            SelectedList selected,
            Layout layout,
            StateStore store,
            SiteDirectory directory,
            UsersTable users,
            Masker masker,
            Consumer<String> warnings) {
        this.layout = layout;
        this.masksAuthor = layout.masks(StandardColumns.AUTHOR_ID);
        this.masksEditor = layout.masks(StandardColumns.EDITOR_ID);
        this.site = selected.list().site();
        this.key = selected.key();
        this.store = store;
        this.directory = directory;
        this.users = users;
        this.warnings = warnings;
        stored = store.people(selected.key());
        stored.value().people().forEach((id, person) -> known.put(Integer.valueOf(id), person));
        pseudonyms = new Pseudonyms(
                site, directory, masker, this::erased, stored.value().pseudonyms());
        if (masksAuthor
                || masksEditor
                || layout.fields().stream()
                        .anyMatch(field ->
                                field.masking() != null && field.source().type().kind() == ColumnKind.PERSON)) {
            pseudonyms.refresh();
        }
        Map<Integer, Person> listed = directory.people(site);
        known.keySet().stream()
                .filter(listed::containsKey)
                .forEach(id -> note(id, requireNonNull(listed.get(id)), Mention.Source.USER_LIST));
    }

    /** A snapshot, for other threads. */
    public IntPredicate resolved() {
        Set<Integer> resolved = new HashSet<>(directory.people(site).keySet());
        known.entrySet().stream()
                .filter(entry -> !isUnresolved(entry.getValue()))
                .forEach(entry -> resolved.add(entry.getKey()));
        return resolved::contains;
    }

    /** Takes in everyone whom the item mentions. Do so for a whole batch before mapping it: a later item may say more. */
    public void meet(Item item) {
        meet(item.author(), masksAuthor);
        meet(item.editor(), masksEditor);
        for (int i = 0; i < item.values().size(); i++) {
            meet(item.values().get(i), isMasked(i));
        }
    }

    /** Takes in a version's people. Returns it with an id for each whom it gave only by a name that is one person's. */
    public Version meet(Version version, List<SourceColumn> columns) {
        List<@Nullable Value> values = new ArrayList<>(version.values());
        for (int i = 0; i < values.size(); i++) {
            if (columns.get(i).type().multiple()) {
                continue;
            }
            if (columns.get(i).type().kind() == ColumnKind.PERSON && values.get(i) instanceof Value.Flawed flawed) {
                Value.PersonRef named = identified(new Value.PersonRef(0, flawed.raw(), null));
                values.set(i, named.id() == 0 ? flawed : named);
            }
            meet(values.get(i), isMasked(i));
        }
        return new Version(
                version.major(), version.minor(), version.saved(), meetEditor(version), version.approved(), values);
    }

    /** Takes in who saved a version. Returns them with the id 0 if they cannot be told. */
    public Value.PersonRef meetEditor(Version version) {
        Value.PersonRef editor = identified(version.editor());
        if (editor.id() != 0) {
            meet(editor, masksEditor);
        }
        return editor;
    }

    private Value.PersonRef identified(Value.PersonRef ref) {
        if (ref.id() != 0) {
            return ref;
        }
        String email = ref.email();
        List<Map.Entry<Integer, Person>> matches = Stream.of(directory.people(site), known, met)
                .flatMap(people -> people.entrySet().stream())
                .filter(entry -> email == null
                        ? entry.getValue().displayName().equals(ref.displayName())
                        : email.equalsIgnoreCase(entry.getValue().email()))
                .toList();
        if (matches.isEmpty() && erased().isNamedBy(email == null ? ref.displayName() : email)) {
            matches = Stream.of(known, met)
                    .flatMap(people -> people.entrySet().stream())
                    .filter(entry -> ErasedPeople.isAnonymous(entry.getValue()))
                    .toList();
        }
        return matches.stream()
                                .map(entry -> entry.getValue().login())
                                .distinct()
                                .count()
                        == 1
                ? new Value.PersonRef(matches.get(0).getKey(), null, null)
                : ref;
    }

    public UUID idOf(Value.PersonRef person) {
        return ids.computeIfAbsent(person.id(), id -> UsersTable.idOf(requireNonNull(current(id))));
    }

    /** The lookup's text, unless it points at an erased person in the site's user list. */
    public @Nullable String textOf(Value.Lookup lookup) {
        return erased().isShownBy(site.collectionId(), lookup.id(), lookup.text()) ? null : lookup.text();
    }

    /** Whether a value that came in an unknown form names an erased person. */
    public boolean quotesErased(String raw) {
        return erased().isQuotedIn(raw);
    }

    /** For someone who was met in a masked column. */
    public UUID pseudonymOf(Value.PersonRef person) {
        return pseudonyms.idOf(person);
    }

    /** Whether stored rows point at an id that someone no longer has. */
    public boolean loginChanged() {
        return pseudonyms.changed()
                || met.entrySet().stream().anyMatch(entry -> {
                    Person before = known.get(entry.getKey());
                    return before != null
                            && !before.login().equals(entry.getValue().login());
                });
    }

    /** By login, the new names of those whom stored rows know under another. */
    public Map<String, String> renamed() {
        Map<String, String> names = new HashMap<>();
        met.forEach((id, person) -> {
            Person before = known.get(id);
            if (before != null && !before.displayName().equals(person.displayName())) {
                names.put(
                        person.login(),
                        directory.byLogin(person.login()).orElse(person).displayName());
            }
        });
        return names;
    }

    /** The rows of {@code sp_users} that are absent or wrong, for everyone that stored rows point at. */
    public List<Row> staleUsers() {
        return users.stale(
                Stream.concat(stored.value().former().values().stream(), known.values().stream())
                        .toList(),
                false);
    }

    public Pending pending() {
        if (met.isEmpty() && pseudonyms.unsaved().isEmpty()) {
            return new Pending(List.of(), List.of());
        }
        long unresolved = met.values().stream().filter(ListPeople::isUnresolved).count();
        if (unresolved > 0) {
            warnings.accept("Some people could not be resolved. They are in sp_users under a login that starts with '"
                    + UNRESOLVED + "'.");
        }
        met.forEach((id, person) -> {
            Person before = stored.value().people().put(id.toString(), person);
            if (before != null && !before.login().equals(person.login())) {
                stored.value().former().put(KnownPeople.formerKey(id, before), before);
            }
        });
        stored.value().pseudonyms().putAll(pseudonyms.unsaved());
        return new Pending(
                users.stale(met.values(), true),
                metErased ? List.of(ErasureRecord.metIn(store, key), stored.change()) : List.of(stored.change()));
    }

    public void committed(Pending pending) {
        users.written(pending.users());
        if (!pending.state().isEmpty()) {
            stored = stored.committed();
            known.putAll(met);
            met.clear();
            pseudonyms.committed();
            metErased = false;
        }
    }

    private boolean isMasked(int value) {
        return value < layout.fields().size() && layout.fields().get(value).masking() != null;
    }

    private void meet(@Nullable Value value, boolean masked) {
        if (value instanceof Value.PersonRef person) {
            if (masked) {
                pseudonyms.meet(person, current(person.id()));
            } else if (!settled.contains(person.id())) {
                resolve(person);
            }
        } else if (value instanceof Value.Many many) {
            many.elements().forEach(element -> meet(element, masked));
        }
    }

    private void resolve(Value.PersonRef ref) {
        Person before = current(ref.id());
        if (before == null && !directory.people(site).containsKey(ref.id())) {
            directory.missed(site);
        }
        Person listed = directory.people(site).get(ref.id());
        if (listed != null) {
            settled.add(ref.id());
            note(ref.id(), listed, Mention.Source.USER_LIST);
            return;
        }
        String email = ref.email();
        // A login once known is kept, so that neither a leaver nor a changed address becomes someone else.
        String login = before == null ? unresolvedLogin(site, ref.id()) : before.login();
        if (email != null && login.startsWith(UNRESOLVED)) {
            login = email.toLowerCase(Locale.ROOT);
        }
        String name = before == null ? unknownName(ref.id()) : before.displayName();
        note(
                ref.id(),
                new Person(
                        login,
                        ref.displayName() == null ? name : ref.displayName(),
                        email == null && before != null ? before.email() : email,
                        before != null && before.group()),
                Mention.Source.ITEMS);
    }

    private void note(int id, Person person, Mention.Source source) {
        Person before = current(id);
        if (person.equals(before) || (before != null && ErasedPeople.isAnonymous(before))) {
            return;
        }
        Mention mention = new Mention(site.collectionId(), id, person, source);
        Person kept = erased().conceal(mention);
        metErased |= ErasedPeople.isAnonymous(kept) && !erased().knowsAccount(mention);
        if (!kept.equals(before)) {
            met.put(id, kept);
            ids.remove(id);
        }
    }

    /** Read at first use, which spares an idle run the query. That is under the list's lock, as an erasure relies on. */
    private ErasedPeople erased() {
        if (erased == null) {
            erased = ErasedPeople.read(store);
        }
        return erased;
    }

    private @Nullable Person current(int id) {
        return met.getOrDefault(id, known.get(id));
    }

    static String unknownName(int id) {
        return UNKNOWN + id;
    }

    static boolean isUnknownName(String name) {
        return name.startsWith(UNKNOWN);
    }

    static String unresolvedLogin(Site site, int id) {
        return UNRESOLVED + site.collectionId() + ":" + id;
    }

    static boolean isUnresolved(Person person) {
        return person.login().startsWith(UNRESOLVED);
    }
}
