package io.spsync.sqlserver;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import io.spsync.jdbc.Passwords;
import java.util.List;
import java.util.Optional;

/** The kind {@code sqlserver}. */
public final class SqlServerFactory implements DestinationFactory {
    /** The limit is in UTF-16 units, of which a name never has more than it has bytes in UTF-8. */
    private static final int NAME_LENGTH = 128;

    @Override
    public String kind() {
        return "sqlserver";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The connection string, as your provider shows it.")
                        .asSecret(),
                Option.optional(
                        Option.DATASET_NAME, "The schema, created if missing. Default: the user's own, usually dbo."),
                Option.optional(
                        Passwords.AUTH.key(),
                        "How to sign in: password (the default, as the connection string says) or entra_id (with the replication's own sign-in)."));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(NAME_LENGTH, true, 1024),
                Capabilities.ValueRules.FULL,
                new Capabilities.Commits(true, false, 4000, 8 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS_AND_COMMENTS);
    }

    @Override
    public String typeName(DataType type) {
        return SqlServerTypes.name(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "\"");
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        SqlServerConnector connector = new SqlServerConnector(new SqlServerAddress(settings), Timekeeper.SYSTEM);
        return Optional.of(connector
                .address()
                .endpoint(settings.datasetName().orElseGet(() -> SqlServerDatabase.ownSchema(connector))));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        Optional<String> schema = settings.datasetName();
        if (schema.isPresent() && (schema.get().isBlank() || schema.get().length() > NAME_LENGTH)) {
            throw SyncException.config(
                    "destination.dataset_name is blank, or longer than SQL Server's " + NAME_LENGTH + " characters.",
                    "Give a short name, such as sharepoint.");
        }
        SqlServerConnector connector = new SqlServerConnector(new SqlServerAddress(settings), Timekeeper.SYSTEM);
        return SqlServerDatabase.open(connector, schema, capabilities(), settings.readOnly());
    }
}
