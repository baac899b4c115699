package io.spsync.sql.postgres;

import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a check of privileges needs: the grants that mend a refusal, and the removal of a schema made to try them. */
record SchemaAccess(PostgresAddress address) {
    private record Facts(String user, String schema, boolean exists, boolean mayCreate) {}

    Optional<Runnable> removalIfNew(String schema) {
        return facts(schema).exists() ? Optional.empty() : Optional.of(() -> drop(schema));
    }

    String ownSchema() {
        return facts(null).schema();
    }

    List<String> grants(Optional<String> named) {
        Facts facts = facts(named.orElse(null));
        String to = " TO " + Sql.quote(facts.user()) + ";";
        String schema = Sql.quote(facts.schema());
        if (!facts.exists()) {
            return List.of("CREATE SCHEMA " + schema + " AUTHORIZATION " + Sql.quote(facts.user()) + ";");
        }
        return List.of(
                facts.mayCreate()
                        ? "ALTER TABLE " + schema + ".<each table that SPSync made> OWNER" + to
                        : "GRANT USAGE, CREATE ON SCHEMA " + schema + to);
    }

    private Facts facts(@Nullable String schema) {
        try (Connection connection = address.connect();
                PreparedStatement query = connection.prepareStatement("SELECT current_user, name, n.oid IS NOT NULL,"
                        + " has_schema_privilege(n.oid, 'CREATE') AND has_schema_privilege(n.oid, 'USAGE')"
                        + " FROM coalesce(?, current_schema(), 'public') AS name"
                        + " LEFT JOIN pg_catalog.pg_namespace n ON nspname = name")) {
            query.setString(1, schema);
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return new Facts(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4));
            }
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("open the destination", address.toString());
        }
    }

    /** Without CASCADE, so that it fails rather than take anything along. */
    private void drop(String schema) {
        try (Connection connection = address.connect()) {
            new Session(connection, new PostgresDialect(schema))
                    .execute(Sql.of("DROP SCHEMA IF EXISTS " + Sql.quote(schema)));
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("drop the schema " + schema, address.toString());
        }
    }
}
