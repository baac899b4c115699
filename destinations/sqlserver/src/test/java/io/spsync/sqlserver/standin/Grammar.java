package io.spsync.sqlserver.standin;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.shardingsphere.sql.parser.api.CacheOption;
import org.apache.shardingsphere.sql.parser.api.SQLParserEngine;

/** Checks statements against ShardingSphere's grammar of T-SQL, and against the rules that it does not know. */
final class Grammar {
    private static final SQLParserEngine PARSER = new SQLParserEngine("SQLServer", new CacheOption(1, 1));
    private static final Set<String> CHECKED = new HashSet<>();

    /** Valid by Microsoft's reference, and rejected by the grammar. What is left of a statement is still checked. */
    private static final Map<String, String> WRONGLY_REJECTED = Map.of(
            " OPTION \\(LOOP JOIN\\)(?=;?$)",
            "",
            "SET (XACT_ABORT|NOCOUNT|QUOTED_IDENTIFIER|ANSI_NULL_DFLT_ON|ANSI_WARNINGS|ARITHABORT) (ON|OFF); ",
            "",
            "SET LOCK_TIMEOUT \\d+(; |$)",
            "",
            "^EXEC sys.sp_rename @P\\d, @P\\d(, '\\w+')?$",
            "",
            "^EXEC sys.sp_(add|update)extendedproperty @name = N'm0', @value = @P0(, @level([012])type = N'm0', @level\\3name = @P0){2,3}$",
            "",
            "DECLARE @outcome int; EXEC @outcome = sys.sp_(get|release)applock @Resource = @P0(, @Lock(Mode|Owner) = 'm0')+(, @LockTimeout = 0)?; ",
            "");

    private static final Map<String, String> FORBIDDEN = Map.of(
            "MERGE .*[^;]", "A MERGE must end in a semicolon",
            ".*\\b(LIMIT|ADD COLUMN|ON CONFLICT|TRUE|FALSE)\\b.*|.*\\|\\|.*", "This is not T-SQL",
            ".*\\) [<>] \\(.*", "T-SQL has no row values",
            "(CREATE|ALTER) TABLE .*\" (?i:text|timestamp|boolean|varchar)\\b.*",
                    "The type is missing, or means another thing",
            "(CREATE|ALTER) TABLE .*\\(max\\)[^,]*UNIQUE.*", "An nvarchar(max) cannot be indexed",
            "(CREATE|ALTER) (VIEW|SCHEMA) .*(;|@P\\d).*", "This must stand alone in its batch");

    private Grammar() {}

    static synchronized void check(String shape) {
        if (CHECKED.contains(shape)) {
            return;
        }
        FORBIDDEN.forEach((pattern, why) -> {
            if (shape.matches(pattern)) {
                throw new IllegalArgumentException(why);
            }
        });
        String rest = shape;
        for (Map.Entry<String, String> gap : WRONGLY_REJECTED.entrySet()) {
            rest = rest.replaceAll(gap.getKey(), gap.getValue());
        }
        for (String statement : rest.split("; ")) {
            if (!statement.isBlank()) {
                PARSER.parse(statement, false);
            }
        }
        CHECKED.add(shape);
    }
}
