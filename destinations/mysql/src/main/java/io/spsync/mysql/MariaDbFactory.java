package io.spsync.mysql;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.SqlNames;
import java.util.List;

/** The kind {@code mariadb}: another name for {@code mysql}, which suits itself to the server that it finds. */
public final class MariaDbFactory implements DestinationFactory {
    private final MySqlFactory mysql = new MySqlFactory();

    @Override
    public String kind() {
        return "mariadb";
    }

    @Override
    public List<Option> options() {
        return mysql.options();
    }

    @Override
    public Capabilities capabilities() {
        return mysql.capabilities();
    }

    @Override
    public String typeName(DataType type) {
        return mysql.typeName(type);
    }

    @Override
    public QueryNames queryNames(DestinationSettings settings) {
        return SqlNames.of(settings, "`");
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return mysql.open(settings);
    }
}
