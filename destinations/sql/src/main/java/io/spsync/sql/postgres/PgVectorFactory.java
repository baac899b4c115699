package io.spsync.sql.postgres;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kind {@code pgvector}: PostgreSQL, with vectors and arrays of text. */
public final class PgVectorFactory implements DestinationFactory {
    private final PostgresFactory postgres = new PostgresFactory();

    @Override
    public String kind() {
        return "pgvector";
    }

    @Override
    public List<Option> options() {
        return postgres.options();
    }

    @Override
    public Capabilities capabilities() {
        return postgres.capabilities()
                .with(new Capabilities.Search(Capabilities.Vectors.RESIZABLE, PgVector.MAX_DIMENSIONS, true));
    }

    @Override
    public String typeName(DataType type) {
        return postgres.typeName(type);
    }

    @Override
    public String typeName(Column column) {
        return switch (column.use()) {
            case VALUE, LABEL, ID -> typeName(column.type());
            case STRINGS -> PostgresArrays.STRINGS;
            case VECTOR -> PgVector.bareType(column);
        };
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "\"");
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return PostgresFactory.open(settings, capabilities());
    }

    @Override
    public Optional<Runnable> undoOpen(DestinationSettings settings) {
        return postgres.undoOpen(settings);
    }

    @Override
    public List<String> grants(DestinationSettings settings) {
        return Stream.concat(Stream.of("CREATE EXTENSION IF NOT EXISTS vector;"), postgres.grants(settings).stream())
                .toList();
    }
}
