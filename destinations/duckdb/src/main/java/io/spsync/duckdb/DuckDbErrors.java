package io.spsync.duckdb;

import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What DuckDB's messages mean for a run. Its driver gives no error codes. */
final class DuckDbErrors {
    private static final Pattern KIND = Pattern.compile("(?:Out of Memory|\\w+) Error(?=: )");

    /** The first match counts. Messages that may quote a row come first, so that the row's text decides nothing. */
    private static final List<Rule> RULES = List.of(
            new Rule(SqlFault.DUPLICATE, "Duplicate key|UNIQUE constraint violation"),
            new Rule(SqlFault.REJECTED, "Constraint Error|Conversion Error"),
            new Rule(
                    SqlFault.HELD_BY_ANOTHER,
                    "Conflicting lock|already open in|used by another process|file handle conflict"),
            new Rule(SqlFault.FULL, "No space left|not enough space|quota exceeded|File too large"),
            new Rule(
                    SqlFault.NOT_A_DATABASE,
                    "not a valid DuckDB database|Corrupt database|with version number|Serialization Error"),
            new Rule(SqlFault.OVERLOADED, "Out of Memory Error"),
            new Rule(SqlFault.DEADLOCK, "TransactionContext Error.*[Cc]onflict"),
            new Rule(SqlFault.DEPENDENT, "Dependency Error|is main key table"),
            new Rule(SqlFault.NOT_A_TABLE, "is of type View"),
            new Rule(SqlFault.MISSING_COLUMN, "does not have a column|Referenced (update )?column"),
            new Rule(SqlFault.MISSING_TABLE, "(Table|Schema|Catalog) (with name )?.* does not exist"),
            new Rule(SqlFault.FILE, "IO Error|Permission Error"));

    private DuckDbErrors() {}

    static Diagnosis diagnose(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        SqlFault fault = RULES.stream()
                .filter(rule -> Pattern.compile(rule.pattern()).matcher(message).find())
                .map(Rule::fault)
                .findFirst()
                .orElse(SqlFault.REJECTED);
        Matcher kind = KIND.matcher(message);
        if (!kind.find()) {
            return new Diagnosis(fault, "a driver error");
        }
        // These name files and objects. Other kinds may quote a row.
        boolean safe = kind.group().matches("(IO|Catalog|Binder|Dependency) Error");
        return new Diagnosis(fault, safe ? message.substring(kind.start()).split("\n| See also")[0] : kind.group());
    }

    private record Rule(SqlFault fault, String pattern) {}
}
