package io.spsync.engine.people;

import static java.util.Objects.requireNonNull;

import io.spsync.core.source.Person;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A person as one place knows them: a user list, a list's state or {@code sp_users}.
 *
 * @param number of their account in the site collection, or 0 if that is not known
 */
public record Mention(UUID collection, int number, Person person, Source source) {
    public enum Source {
        USER_LIST,
        /** Known only by what items say, so the login may be an email. */
        ITEMS,
        /** Under a login that the account no longer has. */
        FORMER
    }

    /** For a row of {@code sp_users}, which belongs to no site. */
    public static Mention of(Person person) {
        return new Mention(new UUID(0, 0), 0, person, Source.USER_LIST);
    }

    /** Everyone in a list's state. */
    public static List<Mention> in(ListState list, KnownPeople known) {
        return Stream.concat(
                        known.people().keySet().stream().map(key -> current(list, known, key)),
                        known.former().keySet().stream().map(key -> former(list, known, key)))
                .toList();
    }

    public static Mention current(ListState list, KnownPeople known, String key) {
        return new Mention(
                collectionOf(list),
                Integer.parseInt(key),
                requireNonNull(known.people().get(key)),
                list.visibility().lacksUserList() ? Source.ITEMS : Source.USER_LIST);
    }

    /** An earlier release did not note whose login it was. That is then the one account with the same name or email. */
    public static Mention former(ListState list, KnownPeople known, String key) {
        Person person = requireNonNull(known.former().get(key));
        int number = KnownPeople.numberInFormerKey(key).orElseGet(() -> {
            List<String> alike = known.people().entrySet().stream()
                    .filter(now -> now.getValue().displayName().equals(person.displayName())
                            || (person.email() != null
                                    && person.email()
                                            .equalsIgnoreCase(now.getValue().email()))
                            || (ListPeople.isUnresolved(person)
                                    && person.login().endsWith(":" + now.getKey())))
                    .map(Map.Entry::getKey)
                    .toList();
            return alike.size() == 1 ? Integer.parseInt(alike.get(0)) : 0;
        });
        return new Mention(collectionOf(list), number, person, Source.FORMER);
    }

    public static UUID collectionOf(ListState list) {
        return UUID.fromString(list.identity().siteId().split(",", -1)[1]);
    }

    String account() {
        return collection + ":" + number;
    }
}
