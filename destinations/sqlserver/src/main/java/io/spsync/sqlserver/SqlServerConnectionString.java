package io.spsync.sqlserver;

import io.spsync.core.SyncException;
import io.spsync.sqltext.ConnectionSyntax;
import io.spsync.sqltext.Keyword;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a user pasted: ADO or ODBC pairs, a JDBC URL or a URI. */
record SqlServerConnectionString(Map<SqlServerParameter, String> given) {
    private static final ConnectionSyntax<SqlServerParameter> SYNTAX = new ConnectionSyntax<>(
            "SQL Server",
            "mssql|sqlserver",
            SqlServerParameter.class,
            "Use a form such as Server=host,1433;Database=reports;User ID=spsync;Password=secret;"
                    + " docs/destinations/sqlserver.md lists the forms and parameters.");

    private static final Pattern JDBC = Pattern.compile("(?i)jdbc:sqlserver://");
    private static final Pattern URI_START = Pattern.compile("[\\w+]+://");

    /** ADO.NET and OLE DB take braces as part of a value, and ODBC takes quotes so. */
    private static final Pattern ONLY_ADO =
            Pattern.compile("(?i)(^|;)\\s*(data source|initial catalog|user id|provider)\\s*=");

    private static final Pattern ONLY_ODBC = Pattern.compile("(?i)(^|;)\\s*driver\\s*=");

    static SqlServerConnectionString parse(String pasted) {
        String text = pasted.strip();
        Matcher jdbc = JDBC.matcher(text);
        if (jdbc.lookingAt()) {
            return new SqlServerConnectionString(
                    SYNTAX.parsePairs("server=" + text.substring(jdbc.end()), ConnectionSyntax.Quoting.BRACES));
        }
        if (!URI_START.matcher(text).lookingAt()) {
            return new SqlServerConnectionString(SYNTAX.parsePairs(text, quoting(text)));
        }
        Map<SqlServerParameter, String> given = SYNTAX.parse(text);
        String odbc = given.remove(SqlServerParameter.ODBC_STRING);
        if (odbc != null && !given.isEmpty()) {
            throw invalid("gives other settings beside odbc_connect");
        }
        return new SqlServerConnectionString(
                odbc == null ? given : SYNTAX.parsePairs(odbc, ConnectionSyntax.Quoting.BRACES));
    }

    static SyncException invalid(String why) {
        return SYNTAX.invalid(why);
    }

    Optional<String> get(SqlServerParameter parameter) {
        return Optional.ofNullable(given.get(parameter));
    }

    /** In its plain spelling, and empty when it is not given. */
    String word(SqlServerParameter parameter) {
        return Keyword.plain(given.getOrDefault(parameter, ""));
    }

    Optional<Boolean> flag(SqlServerParameter parameter) {
        return switch (word(parameter)) {
            case "" -> Optional.empty();
            case "true", "yes", "1", "sspi" -> Optional.of(true);
            case "false", "no", "0" -> Optional.of(false);
            default -> throw invalid("has a value other than yes or no for " + parameter.spelling());
        };
    }

    Optional<Path> file(SqlServerParameter parameter, Path folder) {
        return SYNTAX.file(given, parameter, folder);
    }

    /** Leaves the values out, since some are secrets. */
    @Override
    public String toString() {
        return given.keySet().toString();
    }

    private static ConnectionSyntax.Quoting quoting(String pairs) {
        if (ONLY_ODBC.matcher(pairs).find()) {
            return ConnectionSyntax.Quoting.BRACES;
        }
        return ONLY_ADO.matcher(pairs).find() ? ConnectionSyntax.Quoting.QUOTES : ConnectionSyntax.Quoting.EITHER;
    }
}
