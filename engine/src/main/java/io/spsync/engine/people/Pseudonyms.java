package io.spsync.engine.people;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.StateChange;
import io.spsync.core.source.Person;
import io.spsync.core.source.Site;
import io.spsync.core.source.Value;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The people in a list's masked columns. They are kept out of {@code sp_users}, and the list's state has only their
 * pseudonyms, under keyed tokens. That is enough to notice a changed login, and to recognise someone who has left.
 */
public final class Pseudonyms {
    private final Site site;
    private final SiteDirectory directory;
    private final Masker masker;
    private final Supplier<ErasedPeople> erased;
    private final Map<String, UUID> known;
    private final Map<String, UUID> met = new HashMap<>();
    private final Map<Integer, UUID> ids = new HashMap<>();
    private final Set<Integer> settled = new HashSet<>();

    Pseudonyms(
            Site site,
            SiteDirectory directory,
            Masker masker,
            Supplier<ErasedPeople> erased,
            Map<String, UUID> stored) {
        this.erased = erased;
        this.site = site;
        this.directory = directory;
        this.masker = masker;
        this.known = new HashMap<>(stored);
    }

    /** The change that keeps the pseudonyms of a list's people, for when its state is about to forget who they are. */
    public static StateChange remember(StateStore store, SelectedList list, Masker masker) {
        Stored<KnownPeople> stored = store.people(list.key());
        stored.value()
                .people()
                .forEach((id, person) -> stored.value()
                        .pseudonyms()
                        .putIfAbsent(token(masker, list.list().site(), Integer.parseInt(id)), of(masker, person)));
        return stored.change();
    }

    /** Takes in what the user list now says of those whom stored rows point at. */
    void refresh() {
        if (!known.isEmpty()) {
            directory.people(site).forEach((id, person) -> {
                if (known.containsKey(token(masker, site, id))) {
                    note(id, of(person), () -> isErased(id, person, Mention.Source.USER_LIST));
                }
            });
        }
    }

    /**
     * Finds the pseudonym of the id that {@code sp_users} would give the person.
     *
     * @param clear who they are, if a column that is not masked has them
     */
    void meet(Value.PersonRef ref, @Nullable Person clear) {
        if (settled.contains(ref.id())) {
            return;
        }
        String token = token(masker, site, ref.id());
        UUID before = met.getOrDefault(token, known.get(token));
        if (before == null && clear == null && !directory.people(site).containsKey(ref.id())) {
            directory.missed(site);
        }
        Person listed = directory.people(site).get(ref.id());
        UUID unresolved = of(ListPeople.unresolvedLogin(site, ref.id()));
        String email = ref.email();
        UUID pseudonym = Stream.of(
                        listed == null ? null : of(listed),
                        before,
                        clear == null ? null : of(clear),
                        email == null ? null : of(email.toLowerCase(Locale.ROOT)))
                .filter(each -> each != null && !each.equals(unresolved))
                .findFirst()
                .orElse(unresolved);
        if (!pseudonym.equals(unresolved)) {
            settled.add(ref.id());
        }
        note(
                ref.id(),
                pseudonym,
                () -> listed != null
                        ? isErased(ref.id(), listed, Mention.Source.USER_LIST)
                        : isErased(
                                ref.id(),
                                new Person(email == null ? "" : email, "", email, false),
                                Mention.Source.ITEMS));
    }

    UUID idOf(Value.PersonRef person) {
        return requireNonNull(ids.get(person.id()));
    }

    /** Whether stored rows have a pseudonym that someone no longer has. */
    boolean changed() {
        return met.entrySet().stream()
                .anyMatch(entry -> !entry.getValue().equals(known.getOrDefault(entry.getKey(), entry.getValue())));
    }

    /** Those that the state lacks, by token. */
    Map<String, UUID> unsaved() {
        return met;
    }

    void committed() {
        known.putAll(met);
        met.clear();
    }

    /** @param isErased asked only about someone new or changed, as it costs a query */
    private void note(int id, UUID computed, BooleanSupplier isErased) {
        String token = token(masker, site, id);
        UUID before = met.getOrDefault(token, known.get(token));
        UUID pseudonym = !computed.equals(before) && (Masker.ERASED.equals(before) || isErased.getAsBoolean())
                ? Masker.ERASED
                : computed;
        ids.put(id, pseudonym);
        if (!pseudonym.equals(before)) {
            met.put(token, pseudonym);
        }
    }

    private boolean isErased(int id, Person person, Mention.Source source) {
        return erased.get().includes(new Mention(site.collectionId(), id, person, source));
    }

    private UUID of(Person person) {
        return of(masker, person);
    }

    private static UUID of(Masker masker, Person person) {
        return ErasedPeople.isAnonymous(person) ? Masker.ERASED : masker.pseudonym(UsersTable.idOf(person));
    }

    private UUID of(String login) {
        return of(new Person(login, "", null, false));
    }

    private static String token(Masker masker, Site site, int id) {
        return masker.token(site.collectionId() + ":" + id);
    }
}
