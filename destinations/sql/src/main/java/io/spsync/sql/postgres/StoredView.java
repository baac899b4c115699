package io.spsync.sql.postgres;

import io.spsync.core.destination.Column;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** What the catalog says of a view, by its quoted name. */
final class StoredView {
    private StoredView() {}

    /** PostgreSQL replaces a view only with one that starts with the same columns, of the same types. */
    static boolean canBecome(Session session, String view, List<Column> wanted, Function<Column, String> type)
            throws SQLException {
        Sql query = Sql.of(
                "SELECT attname || ' ' || replace(replace(format_type(atttypid, atttypmod), ' with time zone', 'tz'), ' without time zone', '')"
                        + " FROM pg_catalog.pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 ORDER BY attnum",
                view);
        List<String> stored = session.list(query, row -> row.getString(1));
        return wanted.stream()
                .limit(stored.size())
                .map(column -> column.name() + " " + type.apply(column))
                .toList()
                .equals(stored);
    }

    /** The statements that give its grants again, those on single columns too. */
    static List<Sql> grants(Session session, String view) throws SQLException {
        Sql query = Sql.of(
                "SELECT format('GRANT %s%s ON %s TO %s%s', a.privilege_type, o.columns, o.id::regclass,"
                        + " CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE a.grantee::regrole::text END,"
                        + " CASE WHEN a.is_grantable THEN ' WITH GRANT OPTION' END)"
                        + " FROM (SELECT oid AS id, '' AS columns, relacl AS acl FROM pg_catalog.pg_class"
                        + " UNION ALL SELECT attrelid, format(' (%I)', attname), attacl FROM pg_catalog.pg_attribute) o,"
                        + " aclexplode(o.acl) a WHERE o.id = to_regclass(?)",
                view);
        return session.list(query, row -> Sql.of(row.getString(1)));
    }
}
