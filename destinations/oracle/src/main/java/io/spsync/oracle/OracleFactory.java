package io.spsync.oracle;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.core.destination.QueryNames;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The kind {@code oracle}. */
public final class OracleFactory implements DestinationFactory {
    private static final int NAME_BYTES = 128;

    /** Oracle counts earlier days by the Julian calendar, and lacks ten days of 1582. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1582, 10, 15);

    @Override
    public String kind() {
        return "oracle";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The connection string, such as user/password@host:1521/service.")
                        .asSecret(),
                Option.optional(Option.DATASET_NAME, "The schema, which must exist. Default: the user's own."));
    }

    /** Names keep to ASCII, which every database character set holds and which has one upper case. */
    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                new Capabilities.NameRules(NAME_BYTES, false, 1000),
                new Capabilities.ValueRules(FIRST_DAY, Capabilities.ValueRules.FULL.lastDay(), true),
                new Capabilities.Commits(true, false, 2000, 4 << 20),
                Capabilities.Locking.HELD,
                Capabilities.Reporting.VIEWS_AND_COMMENTS);
    }

    @Override
    public String typeName(DataType type) {
        return OracleValues.UNICODE.typeName(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return new OracleNames(settings.datasetName());
    }

    @Override
    public Optional<Endpoint> endpoint(DestinationSettings settings) {
        OracleAddress address = new OracleAddress(settings.connection(), settings.folder());
        return Optional.of(Endpoint.of(
                address.server(),
                "",
                settings.datasetName().map(OracleDialect::stored).orElseGet(() -> OracleDatabase.ownSchema(address))));
    }

    @Override
    public Destination open(DestinationSettings settings) {
        Optional<String> schema = settings.datasetName();
        if (schema.isPresent() && !schema.get().matches("[A-Za-z][\\w$#]{0,127}")) {
            throw SyncException.config(
                    "destination.dataset_name is not the name of an Oracle user.",
                    "Give up to 128 letters, digits, _, $ and #, or leave it out to use the user's own schema.");
        }
        OracleAddress address = new OracleAddress(settings.connection(), settings.folder());
        return OracleDatabase.open(address, schema, capabilities(), settings.readOnly());
    }
}
