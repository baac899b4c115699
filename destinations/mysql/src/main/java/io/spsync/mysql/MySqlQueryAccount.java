package io.spsync.mysql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.spsync.core.query.QueryScope;
import io.spsync.jdbc.QueryText;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The rights of the account that runs guarded queries on one database. */
record MySqlQueryAccount(String database, QueryScope scope) {
    private static final String NAME = "(?:\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`)";

    /** Signing in, and reading one table. Which tables and columns those are, the server says elsewhere. */
    private static final Pattern ALLOWED = Pattern.compile("GRANT (USAGE ON \\*\\.\\*|SELECT( \\((?:" + NAME
            + "|, )++\\))? ON " + NAME + "\\." + NAME + ") TO (?!.*WITH GRANT OPTION).*");

    /** The server lists a column only to an account that has a right to it. */
    private static final String COLUMNS = "SELECT table_schema, table_name, column_name FROM information_schema.columns"
            + " WHERE table_schema NOT IN ('information_schema', 'performance_schema')";

    /** MySQL shows a column's histogram, with its values, to whoever may read any column of the table. */
    private static final String HISTOGRAMS =
            "SELECT schema_name, table_name, column_name FROM information_schema.column_statistics";

    private record Place(String database, String table, String column) {}

    void check(Session session) throws SQLException {
        Set<String> excess = new LinkedHashSet<>();
        for (String grant : session.list(Sql.of("SHOW GRANTS"), row -> row.getString(1))) {
            if (!ALLOWED.matcher(grant).matches()) {
                // What follows may hold the password's hash.
                String right = grant.split(" (TO|FOR) ")[0];
                excess.add("it has " + right.replaceFirst("^(.{60}).{4,}( ON .*)", "$1...$2")
                        + (grant.contains("WITH GRANT OPTION") ? " WITH GRANT OPTION" : ""));
            }
        }
        if (excess.isEmpty()) {
            beyond(session, Sql.of(COLUMNS))
                    .forEach(place -> excess.add("it may read " + place.table() + "." + place.column()));
            if (MySqlDatabase.flavor(session.connection()) == Flavor.MYSQL) {
                beyond(session, Sql.of(HISTOGRAMS))
                        .forEach(place -> excess.add("it may read the histogram of " + place.table() + "."
                                + place.column() + ", until ANALYZE TABLE drops it"));
            }
        }
        if (!excess.isEmpty()) {
            throw QueryText.tooPrivileged(excess);
        }
    }

    /** @param owner a session that sees every column of the copy */
    List<String> grants(Session owner, String account) throws SQLException {
        Set<String> partly = beyond(owner, Sql.of(COLUMNS + " AND table_schema = ?", database)).stream()
                .map(Place::table)
                .collect(toSet());
        String user = quote(account) + "@`%`";
        List<String> grants = new ArrayList<>(List.of(
                "CREATE USER IF NOT EXISTS " + user + " IDENTIFIED BY '<password>';",
                "REVOKE ALL PRIVILEGES, GRANT OPTION FROM " + user + ";"));
        for (QueryScope.Shown table : scope.tables()) {
            String columns = partly.contains(table.name())
                    ? table.columnNames().stream().map(MySqlQueryAccount::quote).collect(joining(", ", " (", ")"))
                    : "";
            grants.add("GRANT SELECT" + columns + " ON " + quote(database) + "." + quote(table.name()) + " TO " + user
                    + ";");
        }
        return grants;
    }

    /** The columns that the statement gives and the scope lacks. */
    private List<Place> beyond(Session session, Sql columns) throws SQLException {
        boolean folded = session.finds(Sql.of("SELECT 1 FROM DUAL WHERE @@lower_case_table_names = 1"));
        String stored = folded ? database.toLowerCase(Locale.ROOT) : database;
        Set<Place> allowed = scope.tables().stream()
                .flatMap(table -> table.columnNames().stream().map(column -> new Place(stored, table.name(), column)))
                .collect(toSet());
        return session.list(columns, row -> new Place(row.getString(1), row.getString(2), row.getString(3))).stream()
                .filter(place -> !allowed.contains(place))
                .toList();
    }

    /** Backticks serve in an admin's session whatever its mode. */
    private static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
