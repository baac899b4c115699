package io.spsync.core.query;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param rows of texts, numbers, booleans and nulls
 * @param cut a sentence for each way in which the result is not whole
 * @param warnings the engine's own
 */
public record QueryResult(
        List<String> columns, List<List<@Nullable Object>> rows, List<String> cut, List<String> warnings)
        implements Serializable {}
