package io.spsync.clickhouse;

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
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.core.destination.whole.WholeRowDestination;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The kind {@code clickhouse}. */
public final class ClickHouseFactory implements DestinationFactory {
    /** A table's name is part of a file's, where each byte beyond ASCII takes three. */
    private static final int NAME_BYTES = 63;

    @Override
    public String kind() {
        return "clickhouse";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The address of the HTTP interface, with the user and password.")
                        .asSecret(),
                Option.optional(
                        Option.DATASET_NAME, "The database, created if missing. Default: the connection's own."));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(NAME_BYTES, true, 1000),
                // The range of Date32 and DateTime64, outside which the server would clamp a value in silence.
                new Capabilities.ValueRules(LocalDate.of(1900, 1, 1), LocalDate.of(2299, 12, 31), true),
                new Capabilities.Commits(false, false, 20_000, 16 << 20),
                Capabilities.Locking.LEASED,
                Capabilities.Reporting.VIEWS);
    }

    @Override
    public String typeName(DataType type) {
        return ClickHouseSql.type(Column.nullable("", type));
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return new SqlNames(
                "`",
                settings.datasetName().stream().toList(),
                List.of(
                        "Write `FINAL` after a table's name, or a query may return old versions of its rows. A view needs none."));
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        ClickHouseAddress address = ClickHouseAddress.parse(settings.connection());
        return Optional.of(
                Endpoint.of(address.origin(), "", settings.datasetName().orElse(address.database())));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        ClickHouseAddress address = ClickHouseAddress.parse(settings.connection());
        Optional<String> named = settings.datasetName();
        if (named.filter(String::isBlank).isPresent()) {
            throw SyncException.config("destination.dataset_name is blank.", "Give a short name, such as sharepoint.");
        }
        ClickHouseClient server = new ClickHouseClient(address, named.orElse(address.database()), settings);
        try {
            server.open(named.isPresent());
        } catch (SyncException failure) {
            server.close();
            throw failure;
        }
        ClickHouseState records = new ClickHouseState(server, new ClickHouseCatalog(server));
        return new WholeRowDestination(
                capabilities(),
                DestinationState.leased(records, server.location(), settings),
                new ClickHouseStore(server));
    }
}
