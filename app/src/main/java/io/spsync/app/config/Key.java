package io.spsync.app.config;

import java.util.function.Function;

/**
 * One key of the config. The parser and the JSON Schema follow from it, and the manual's tables are tested against it.
 *
 * @param meaning the manual's words, without links; empty for a key that the manual's tables do not list
 */
record Key<T>(String name, Shape shape, String meaning, Function<Setting, T> reader) {}
