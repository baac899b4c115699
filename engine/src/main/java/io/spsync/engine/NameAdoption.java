package io.spsync.engine;

import java.util.List;

/**
 * The takeover of all that a replication has copied under its former name.
 *
 * @param tables the lists' own
 */
public record NameAdoption(String formerName, List<String> tables) {}
