package io.spsync.mysql;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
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
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind {@code mysql}. */
public sealed class MySqlFactory implements DestinationFactory permits MariaDbFactory {
    /** The limit counts characters, but a table's name is also a file's, where one may take five bytes. */
    private static final int NAME_BYTES = 64;

    @Override
    public String kind() {
        return "mysql";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The connection string, as your provider shows it.")
                        .asSecret(),
                Option.optional(
                        Option.DATASET_NAME, "The database, created if missing. Default: the connection's own."),
                Passwords.AUTH,
                Passwords.AWS_REGION);
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(NAME_BYTES, true, 1017),
                Capabilities.ValueRules.FULL,
                new Capabilities.Commits(true, false, 5000, 8 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS_AND_COMMENTS);
    }

    @Override
    public String typeName(DataType type) {
        return MySqlType.of(type).name();
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "`");
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        MySqlAddress address = new MySqlAddress(settings);
        return settings.datasetName()
                .or(address::database)
                .map(name -> Endpoint.of(address.server().toString(), "", name));
    }

    @Override
    public Optional<GuardedQueries> queries(DestinationSettings settings, @Nullable Secret account) {
        MySqlAddress owner = new MySqlAddress(settings);
        return Optional.of(new MySqlQueries(
                owner,
                MySqlDatabase.name(owner, settings.datasetName()),
                account == null
                        ? null
                        : new MySqlAddress(new DestinationSettings(
                                Map.of(Option.CONNECTION, account.reveal()), settings.folder(), true))));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        Optional<String> named = settings.datasetName();
        if (named.filter(name -> !name.matches("[^\\p{Cntrl}\\x{10000}-\\x{10FFFF}]{1,64}(?<! )"))
                .isPresent()) {
            throw SyncException.config(
                    "destination.dataset_name cannot name a database, which takes 1 to 64 characters, no emoji and no space at the end.",
                    "Give a short name, such as sharepoint.");
        }
        return MySqlDatabase.open(new MySqlAddress(settings), named, capabilities(), settings.readOnly());
    }
}
