package io.spsync.engine;

import io.spsync.core.source.Person;
import java.util.List;
import java.util.Map;

/**
 * What erasing a person would change.
 *
 * @param accounts each login that the copy knows them by; none if they are erased already
 * @param rows how many rows point at them or grant them access, by table
 * @param personalSites the copied sites whose addresses spell their login, which an erasure does not change
 */
public record ErasurePlan(List<Person> accounts, Map<String, Long> rows, List<String> personalSites) {}
