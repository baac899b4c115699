package io.spsync.engine.state;

import io.spsync.core.source.Person;
import java.util.Map;
import java.util.TreeMap;

/**
 * The people that one list's rows point at.
 *
 * @param people by id in the site collection
 * @param former by a login that they no longer have, which deleted rows and retired columns may still point at
 */
public record KnownPeople(Map<String, Person> people, Map<String, Person> former) {
    public static KnownPeople none() {
        return new KnownPeople(new TreeMap<>(), new TreeMap<>());
    }
}
