package io.spsync.duckdb;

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
import io.spsync.jdbc.DatabaseFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind {@code duckdb}. */
public final class DuckDbFactory implements DestinationFactory {
    private static final String DEFAULT_FILE = "spsync.duckdb";
    private static final String DEFAULT_SCHEMA = "main";

    @Override
    public String kind() {
        return "duckdb";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.optional(Option.CONNECTION, "The database file. Default: " + DEFAULT_FILE),
                Option.optional(Option.DATASET_NAME, "The schema, created if missing. Default: " + DEFAULT_SCHEMA));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(255, true, 2000),
                Capabilities.ValueRules.FULL,
                new Capabilities.Commits(true, false, 5000, 8 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS);
    }

    @Override
    public String typeName(DataType type) {
        return new DuckDbDialect(DEFAULT_SCHEMA).typeName(type);
    }

    @Override
    public String typeName(Column column) {
        return new DuckDbDialect(DEFAULT_SCHEMA).typeName(column);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "\"");
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        return Optional.of(Endpoint.of("", "", settings.datasetName().orElse(DEFAULT_SCHEMA)));
    }

    @Override
    public Optional<GuardedQueries> queries(DestinationSettings settings, @Nullable Secret account) {
        return Optional.of(new DuckDbQueries(
                DatabaseFile.of(settings, DEFAULT_FILE), settings.datasetName().orElse(DEFAULT_SCHEMA)));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        String schema = settings.datasetName().orElse(DEFAULT_SCHEMA);
        if (schema.isBlank()) {
            throw SyncException.config(
                    "destination.dataset_name is blank.", "Give a schema's name, or remove the line.");
        }
        requireDriver();
        try {
            return DuckDbDatabase.open(
                    DatabaseFile.of(settings, DEFAULT_FILE), schema, capabilities(), settings.readOnly());
        } catch (LinkageError unloaded) {
            throw SyncException.config(
                    "DuckDB's native library is missing, or cannot be loaded on this system.",
                    "Copy lib/libduckdb_java.* from SPSync's full package into this one's lib, and check that programs"
                            + " may run from there and from the temporary folder.");
        }
    }

    @Override
    public Optional<Runnable> undoOpen(DestinationSettings settings) {
        return DatabaseFile.of(settings, DEFAULT_FILE).removalIfNew();
    }

    /** The slim package leaves it out. */
    private static void requireDriver() {
        if (DuckDbFactory.class.getResource("/org/duckdb/DuckDBDriver.class") == null) {
            throw SyncException.config(
                    "`kind: duckdb` needs DuckDB's driver, which is not in this package.",
                    "Use SPSync's full package, or copy lib/duckdb_jdbc-*.jar and lib/libduckdb_java.* from it into this one's lib.");
        }
    }
}
