package io.spsync.sandbox;

/** The ways to read an item, each of which Graph serialises differently. */
enum ItemEndpoint {
    PAGE,
    SINGLE,
    DELTA,
    VERSIONS
}
