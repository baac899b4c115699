package io.spsync.engine;

import io.spsync.core.destination.Table;
import java.util.Map;

/**
 * A table in words. They quote SharePoint's text as it is.
 *
 * @param ofColumns by name
 */
public record TableDescription(Table table, String ofTable, Map<String, String> ofColumns) {}
