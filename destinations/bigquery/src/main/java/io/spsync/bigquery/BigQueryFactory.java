package io.spsync.bigquery;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import io.spsync.warehouse.WarehouseDestination;
import java.util.List;
import java.util.Optional;

/** The kind {@code bigquery}. */
public final class BigQueryFactory implements DestinationFactory {
    @Override
    public String kind() {
        return "bigquery";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "bigquery://project/dataset, or a JDBC URL."),
                Option.optional(Option.DATASET_NAME, "The dataset, created if missing. Default: the connection's."),
                Option.optional(
                                BigQueryAddress.CREDENTIALS,
                                "A service account's key: its file, or the JSON itself. Default: Application Default Credentials.")
                        .asSecret(),
                Option.optional(
                        BigQueryAddress.LOCATION, "Where a missing dataset is created, such as EU. Default: US"));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(255, true, 10_000),
                Capabilities.ValueRules.FULL,
                WarehouseDestination.COMMITS,
                Capabilities.Locking.LEASED,
                Capabilities.Reporting.VIEWS);
    }

    @Override
    public String typeName(DataType type) {
        return BigQueryDialect.nameOf(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        if (settings.options().isEmpty()) {
            return new SqlNames(
                    "`",
                    List.of(),
                    List.of("Put the project and the dataset before a table's name: `project.dataset.table`."));
        }
        BigQueryAddress address = BigQueryAddress.of(settings);
        return new SqlNames("`", List.of(address.project(), address.dataset()), List.of());
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        BigQueryAddress address = BigQueryAddress.of(settings);
        return Optional.of(Endpoint.of("", address.project(), address.dataset()));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return new WarehouseDestination(BigQuery.open(settings), capabilities(), settings);
    }
}
