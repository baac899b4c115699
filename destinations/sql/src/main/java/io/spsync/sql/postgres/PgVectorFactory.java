package io.spsync.sql.postgres;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.jdbc.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The kind {@code pgvector}: PostgreSQL, with vectors and arrays of text. */
public final class PgVectorFactory extends PostgresFactory {

    @Override
    public String kind() {
        return "pgvector";
    }

    @Override
    public Capabilities capabilities() {
        return super.capabilities()
                .with(new Capabilities.Search(Capabilities.Vectors.RESIZABLE, PgVector.MAX_DIMENSIONS, true));
    }

    @Override
    public String typeName(Column column) {
        return switch (column.use()) {
            case VALUE, LABEL, ID, LOCAL_TIME -> PostgresType.of(column).name();
            case STRINGS -> PostgresArrays.STRINGS;
            case VECTOR -> PgVector.bareType(column);
        };
    }

    @Override
    public void checkPrerequisites(DestinationSettings settings) {
        PostgresAddress address = PostgresAddress.of(settings);
        try (Connection connection = address.connect()) {
            PgVector.checkObtainable(new Session(connection, new PostgresDialect(PgVector.UNUSED.schema())));
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("check the extension pgvector", address.toString());
        }
    }

    @Override
    public List<String> grants(DestinationSettings settings) {
        return Stream.concat(Stream.of("CREATE EXTENSION IF NOT EXISTS vector;"), super.grants(settings).stream())
                .toList();
    }
}
