package io.spsync.lakekinds;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import java.util.List;

/** The kind {@code delta}. */
public final class DeltaFactory implements DestinationFactory {
    public static final String KIND = "delta";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Option> options() {
        return Lakes.options(List.of());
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
        return Lakes.names(settings, table -> table);
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return Lakes.open(this, settings);
    }
}
