package io.spsync.sql.sqlite;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Capabilities.ValueRules;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.query.GuardedQueries;
import io.spsync.jdbc.DatabaseFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind {@code sqlite}. */
public final class SqliteFactory implements DestinationFactory {
    private static final String DEFAULT_FILE = "spsync.db";

    @Override
    public String kind() {
        return "sqlite";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.optional(Option.CONNECTION, "The database file. Default: the config's name, ending in .db"));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(255, true, 2000),
                ValueRules.INEXACT_DECIMALS,
                new Capabilities.Commits(true, false, 5000, 8 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS);
    }

    @Override
    public String typeName(DataType type) {
        return new SqliteDialect().typeName(type);
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        return Optional.of(Endpoint.of("", "", "main"));
    }

    @Override
    public Optional<GuardedQueries> queries(DestinationSettings settings, @Nullable Secret account) {
        return Optional.of(new SqliteQueries(new SqliteDatabase(DatabaseFile.of(settings, DEFAULT_FILE), true)));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        if (settings.datasetName().isPresent()) {
            throw SyncException.config(
                    "SQLite has no schemas, so destination.dataset_name cannot be used.",
                    "Remove it. To keep copies apart, give each its own file in destination.connection.");
        }
        return new SqliteDatabase(DatabaseFile.of(settings, DEFAULT_FILE), settings.readOnly()).open(capabilities());
    }

    @Override
    public Optional<Runnable> undoOpen(DestinationSettings settings) {
        return DatabaseFile.of(settings, DEFAULT_FILE).removalIfNew();
    }
}
