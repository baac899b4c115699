package io.spsync.engine.privacy;

import io.spsync.core.SyncException;
import io.spsync.core.source.Person;
import io.spsync.engine.ErasurePlan;
import io.spsync.engine.Event;
import io.spsync.engine.features.permissions.ErasedReaders;
import io.spsync.engine.mask.KeyGuard;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.repair.PersonCells;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.StoredList;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Erases one person from a destination. It needs only the copy, and is safe to repeat. */
public final class PersonErasure {
    /** Longer than a poll of {@code watch} holds a list, and short enough for a person to wait. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final CopyContext copy;
    private final List<ItemFeature> features;
    private final @Nullable Masker masker;
    private final String word;

    /**
     * @param own the lists of the replication whose key the masker has
     * @param person their login or email
     */
    public PersonErasure(
            CopyContext copy, List<ItemFeature> features, List<ListState> own, Masker masker, String person) {
        own.stream().filter(PersonCells::hasPseudonyms).forEach(new KeyGuard(masker)::requireSameKey);
        this.masker = PendingErasures.maskerOf(own, masker);
        this.copy = copy;
        this.features = features;
        this.word = PersonSearch.normalized(person);
    }

    /** Writes nothing. */
    public ErasurePlan plan() {
        PeopleInCopy people = PeopleInCopy.read(copy.destination());
        List<Mention> mentions = people.mentions();
        Optional<String> login = find(people);
        if (login.isEmpty()) {
            return new ErasurePlan(List.of(), Map.of(), List.of());
        }
        ErasedPeople person = PersonSearch.alone(login.get(), mentions, masker);
        Map<String, Person> byLogin = new TreeMap<>(Map.of(login.get(), new Person(login.get(), "", null, false)));
        mentions.stream()
                .filter(mention -> person.hasLogin(mention.person().login()) && person.includes(mention))
                .forEach(mention -> byLogin.put(mention.person().login(), mention.person()));
        List<Person> accounts = List.copyOf(byLogin.values());
        return new ErasurePlan(accounts, rows(people, person), personalSites(people, accounts));
    }

    public void run() {
        Retries.run(copy.time(), () -> {
            PeopleInCopy people = PeopleInCopy.read(copy.destination());
            find(people).ifPresent(login -> record(login, people.mentions()));
        });
        Retries.run(copy.time(), () -> new PendingErasures(copy, features, masker).finish(PATIENCE));
    }

    private void record(String login, List<Mention> mentions) {
        Stored<ErasureRecord> record = ErasureRecord.read(copy.store());
        ErasedPeople erased = new ErasedPeople(record.value(), masker);
        boolean known = erased.hasLogin(login);
        // First, or an account of someone who was erased earlier would get this person's anonymous login.
        erased.learn(mentions);
        erased.add(login, mentions);
        record.value().begin(true);
        if (!known) {
            record.value()
                    .events()
                    .add(copy.events()
                            .event(
                                    Event.Kind.ERASURE,
                                    "A person was erased from every replication in this destination."));
        }
        copy.store().commitWithFormat(List.of(record.change()));
    }

    /** Their login, or nothing if they are erased already. It fails if the copy has never known them. */
    private Optional<String> find(PeopleInCopy people) {
        List<Mention> mentions = people.mentions();
        Optional<String> login = PersonSearch.login(word, mentions);
        if (login.isPresent()) {
            return login;
        }
        // Someone who is only in masked columns or in permissions has no row in sp_users.
        if (!rows(people, PersonSearch.alone(word, List.of(), masker)).isEmpty()) {
            return Optional.of(word);
        } else if (ErasedPeople.read(copy.store()).hasAddress(word)) {
            return Optional.empty();
        }
        boolean group = mentions.stream()
                .map(Mention::person)
                .anyMatch(each -> each.group() && (word.equals(each.login()) || word.equalsIgnoreCase(each.email())));
        throw SyncException.config(
                (group
                                ? word + " is a group, and only people can be erased."
                                : "Nobody in " + copy.destination().location() + " has the login or email " + word
                                        + ".")
                        + " Nothing was changed.",
                "Look the person up in sp_users. Someone who is only in masked columns goes by their login, and someone who is only in a permissions table by their principal there.");
    }

    private Map<String, Long> rows(PeopleInCopy people, ErasedPeople person) {
        List<Person> users = people.usersAmong(person);
        Map<String, Long> rows = new TreeMap<>();
        for (PeopleInCopy.OfList each : people.lists()) {
            if (PersonCells.hasPseudonyms(each.state())
                    || Mention.in(each.state(), each.known().value()).stream().anyMatch(person::includes)) {
                new ListAnonymizer(
                                new StoredList(copy, each.key()),
                                each.known(),
                                person,
                                users,
                                features,
                                copy.time().now())
                        .rows()
                        .forEach((table, count) -> rows.merge(table, count, Long::sum));
            }
            Mapping mapping = each.state().mapping();
            String permissions = mapping.features().permissions();
            long granted = permissions == null
                    ? 0
                    : new ErasedReaders(copy.destination(), mapping, person)
                            .granted()
                            .getLongCardinality();
            if (permissions != null && granted > 0) {
                rows.merge(permissions, granted, Long::sum);
            }
        }
        return rows;
    }

    private static List<String> personalSites(PeopleInCopy people, List<Person> accounts) {
        List<String> paths = accounts.stream()
                .map(account -> "/personal/" + account.login().replaceAll("[.@]", "_") + "/")
                .toList();
        return people.lists().stream()
                .map(list -> list.state().identity().siteUrl())
                .distinct()
                .filter(url -> paths.stream().anyMatch((url.toLowerCase(Locale.ROOT) + "/")::contains))
                .toList();
    }
}
