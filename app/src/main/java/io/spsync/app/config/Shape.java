package io.spsync.app.config;

import java.util.List;

/** The form of a key's value. */
sealed interface Shape {
    enum Basic implements Shape {
        TEXT,
        FLAG,
        NUMBER,
        /** A mapping whose keys the user chooses. */
        PAIRS,
        /** A mapping whose keys the chosen kind of destination declares. */
        DESTINATION
    }

    record Choice(List<String> words) implements Shape {}

    /** A lone value counts as a list of one. */
    record ListOf(Shape entry) implements Shape {}

    /** @param shorthand whether one value may stand for the whole mapping */
    record Mapping(List<Key<?>> keys, boolean shorthand) implements Shape {}
}
