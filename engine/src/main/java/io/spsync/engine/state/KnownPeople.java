package io.spsync.engine.state;

import io.spsync.core.source.Person;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The people that one list's rows point at.
 *
 * @param people by id in the site collection
 * @param former by {@link #formerKey}: those with a login that they no longer have, which deleted rows and retired columns may still point at
 * @param pseudonyms of the people in masked columns, by a keyed token of their id in the site collection
 */
public record KnownPeople(Map<String, Person> people, Map<String, Person> former, Map<String, UUID> pseudonyms) {
    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9}):");

    /** It has the account's id, so that an erasure finds a person's former logins. Format 1 has only the login. */
    public static String formerKey(int id, Person person) {
        return id + ":" + person.login();
    }

    public static OptionalInt numberInFormerKey(String key) {
        Matcher number = NUMBERED.matcher(key);
        return number.lookingAt() ? OptionalInt.of(Integer.parseInt(number.group(1))) : OptionalInt.empty();
    }

    public static KnownPeople none() {
        return new KnownPeople(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    }
}
