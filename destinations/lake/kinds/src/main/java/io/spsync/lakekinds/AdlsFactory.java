package io.spsync.lakekinds;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import java.util.List;
import java.util.stream.Stream;

/** The kind {@code adls}. */
public final class AdlsFactory implements DestinationFactory {
    public static final String KIND = "adls";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Option> options() {
        Option connection = new Option(
                Option.CONNECTION,
                "abfss://container@account.dfs.core.windows.net/folder, or the https:// address of a container.",
                true,
                false);
        return Stream.concat(Stream.of(connection, StorageOptions.DATASET), StorageOptions.AZURE.stream())
                .toList();
    }

    @Override
    public Capabilities capabilities() {
        return Lakes.CAPABILITIES;
    }

    @Override
    public String typeName(DataType type) {
        return Lakes.typeName(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return Lakes.names(settings, table -> table + "/" + table + ".parquet");
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return Lakes.open(this, settings);
    }
}
