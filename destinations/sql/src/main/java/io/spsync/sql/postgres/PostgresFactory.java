package io.spsync.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import io.spsync.core.query.GuardedQueries;
import io.spsync.jdbc.Passwords;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind {@code postgres}. */
public sealed class PostgresFactory implements DestinationFactory permits PgVectorFactory {
    /** PostgreSQL cuts a longer name without failing, so two names could end up as one. */
    private static final int NAME_BYTES = 63;

    @Override
    public String kind() {
        return "postgres";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The connection string, as your provider shows it.")
                        .asSecret(),
                Option.optional(Option.DATASET_NAME, "The schema, created if missing. Default: the connection's own."),
                Passwords.AUTH,
                Passwords.AWS_REGION);
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(NAME_BYTES, true, 1600),
                Capabilities.ValueRules.FULL,
                new Capabilities.Commits(true, false, 5000, 8 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS_AND_COMMENTS);
    }

    @Override
    public String typeName(DataType type) {
        return PostgresType.of(type).name();
    }

    @Override
    public String typeName(Column column) {
        return PostgresType.of(column).name();
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "\"");
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        PostgresAddress address = PostgresAddress.of(settings);
        return Optional.of(address.endpoint(settings.datasetName().orElseGet(new SchemaAccess(address)::ownSchema)));
    }

    @Override
    public Optional<GuardedQueries> queries(DestinationSettings settings, @Nullable Secret account) {
        return Optional.of(new PostgresQueries(
                PostgresAddress.of(settings),
                settings.datasetName(),
                account == null ? null : PostgresAddress.parse(account.reveal(), settings.folder())));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        Optional<String> schema = settings.datasetName();
        if (schema.isPresent() && (schema.get().isBlank() || schema.get().getBytes(UTF_8).length > NAME_BYTES)) {
            throw SyncException.config(
                    "destination.dataset_name is blank, or longer than PostgreSQL's " + NAME_BYTES + " bytes.",
                    "Give a short name, such as sharepoint.");
        }
        return PostgresDatabase.open(PostgresAddress.of(settings), schema, capabilities(), settings.readOnly());
    }

    @Override
    public Optional<Runnable> undoOpen(DestinationSettings settings) {
        return settings.datasetName()
                .flatMap(schema -> new SchemaAccess(PostgresAddress.of(settings)).removalIfNew(schema));
    }

    @Override
    public List<String> grants(DestinationSettings settings) {
        return new SchemaAccess(PostgresAddress.of(settings)).grants(settings.datasetName());
    }
}
