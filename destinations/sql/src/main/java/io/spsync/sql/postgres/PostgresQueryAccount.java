package io.spsync.sql.postgres;

import static java.util.stream.Collectors.toSet;

import io.spsync.core.SyncException;
import io.spsync.core.query.QueryScope;
import io.spsync.jdbc.QueryText;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rights of the account that runs guarded queries on one schema. */
record PostgresQueryAccount(String database, String schema) {
    private static final String POWERS = """
            SELECT 'it has the powers of the role ' || rolname FROM pg_catalog.pg_roles
            WHERE pg_has_role(oid, 'MEMBER') AND (rolsuper OR rolcreaterole OR rolcreatedb OR rolreplication OR rolbypassrls
              OR rolname LIKE 'pg\\_%') ORDER BY rolname <> current_user, rolname
            """;

    /** What everyone may read, such as an extension's views, is no right of this account's, and no query reaches it. */
    private static final String TABLES = """
            SELECT nspname, relname, writes FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace,
              LATERAL (SELECT has_table_privilege(c.oid, 'DELETE, TRUNCATE, TRIGGER')
                OR has_any_column_privilege(c.oid, 'INSERT, UPDATE') OR pg_has_role(relowner, 'MEMBER') AS writes) w
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
              AND (writes OR (has_any_column_privilege(c.oid, 'SELECT') AND NOT has_any_column_privilege('public', c.oid, 'SELECT')))
            ORDER BY 1, 2
            """;

    private record Right(String schema, String table, boolean writes) {}

    void check(Session session, QueryScope scope) throws SQLException {
        if (!database.equals(session.connection().getCatalog())) {
            throw SyncException.config(
                    "The account for queries connects to another database than the copy's.",
                    "Name the database " + database + " in its connection string.");
        }
        Set<String> tables = scope.tables().stream().map(QueryScope.Shown::name).collect(toSet());
        List<String> excess = new ArrayList<>(session.list(Sql.of(POWERS), row -> row.getString(1)));
        for (Right right :
                session.list(Sql.of(TABLES), row -> new Right(row.getString(1), row.getString(2), row.getBoolean(3)))) {
            if (right.writes() || !right.schema().equals(schema) || !tables.contains(right.table())) {
                excess.add("it may " + (right.writes() ? "change " : "read ") + right.schema() + "." + right.table());
            }
        }
        if (!excess.isEmpty()) {
            throw QueryText.tooPrivileged(excess);
        }
    }

    List<String> grants(String account, QueryScope scope) {
        String role = Sql.quote(account);
        String in = Sql.quote(schema);
        return Stream.concat(
                        Stream.of(
                                "DO $$ BEGIN CREATE ROLE " + role
                                        + " LOGIN PASSWORD '<password>'; EXCEPTION WHEN duplicate_object THEN END $$;",
                                "GRANT CONNECT, TEMPORARY ON DATABASE " + Sql.quote(database) + " TO " + role + ";",
                                "GRANT USAGE ON SCHEMA " + in + " TO " + role + ";",
                                "REVOKE ALL ON ALL TABLES IN SCHEMA " + in + " FROM " + role + ";"),
                        scope.tables().stream()
                                .map(table ->
                                        "GRANT SELECT ON " + in + "." + Sql.quote(table.name()) + " TO " + role + ";"))
                .toList();
    }
}
