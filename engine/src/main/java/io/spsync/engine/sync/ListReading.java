package io.spsync.engine.sync;

import io.spsync.core.source.ListReader;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.rows.RowMapper;
import java.util.function.Consumer;

/** A list that is open for reading, with what turns its values into rows. */
public record ListReading(ListReader reader, ListPeople people, RowMapper mapper, Consumer<String> warnings) {}
