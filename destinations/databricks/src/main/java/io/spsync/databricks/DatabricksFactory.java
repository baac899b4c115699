package io.spsync.databricks;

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

/** The kind {@code databricks}. */
public final class DatabricksFactory implements DestinationFactory {
    @Override
    public String kind() {
        return "databricks";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "databricks://token:TOKEN@host/http-path, or a JDBC URL.")
                        .asSecret(),
                Option.optional(DatabricksAddress.CATALOG, "The catalog in Unity Catalog. Default: the connection's."),
                Option.optional(Option.DATASET_NAME, "The schema, created if missing. Default: the connection's."));
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(255, true, 32_768),
                Capabilities.ValueRules.FULL,
                WarehouseDestination.COMMITS,
                Capabilities.Locking.LEASED,
                Capabilities.Reporting.VIEWS);
    }

    @Override
    public String typeName(DataType type) {
        return DatabricksDialect.nameOf(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        if (settings.options().isEmpty()) {
            return new SqlNames(
                    "`",
                    List.of(),
                    List.of("Put the catalog and the schema before a table's name: `catalog.schema.table`."));
        }
        DatabricksAddress address = DatabricksAddress.of(settings);
        return new SqlNames("`", List.of(address.catalog(), address.schema()), List.of());
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        DatabricksAddress address = DatabricksAddress.of(settings);
        return Optional.of(new Endpoint(
                address.origin().replaceAll("^https?://|:443$", ""),
                "/sql/1.0/warehouses/" + address.warehouse()
                        + address.workspaceId().map(id -> "?o=" + id).orElse(""),
                address.catalog(),
                address.schema()));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return new WarehouseDestination(Databricks.open(settings), capabilities(), settings);
    }
}
