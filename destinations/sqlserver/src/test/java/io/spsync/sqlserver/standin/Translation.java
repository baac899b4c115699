package io.spsync.sqlserver.standin;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The few phrases of T-SQL that H2 spells otherwise. Whatever else H2 does not take fails the test. */
final class Translation {
    private static final String JOINED = " FROM (\\S+) AS t JOIN (\\S+) AS s ON (.*)";
    private static final List<Map.Entry<Pattern, String>> PHRASES = List.of(
            phrase(" OPTION \\(LOOP JOIN\\);?$| WITH \\(HOLDLOCK\\)| COLLATE Latin1_General_100_BIN2", ""),
            phrase("nvarchar\\(max\\)", "varchar"),
            phrase("datetime2\\(3\\)", "timestamp(3)"),
            phrase("uniqueidentifier", "uuid"),
            phrase("\\bFORMAT\\(", "sys.format("),
            phrase("\\bDATALENGTH\\(", "2 * CHAR_LENGTH("),
            phrase("^SELECT TOP \\(1\\) (.*)", "SELECT $1 FETCH FIRST ROW ONLY"),
            phrase(
                    "^UPDATE t SET (.*)" + JOINED,
                    "MERGE INTO $2 AS t USING $3 AS s ON $4 WHEN MATCHED THEN UPDATE SET $1"),
            phrase("^DELETE t" + JOINED, "MERGE INTO $1 AS t USING $2 AS s ON $3 WHEN MATCHED THEN DELETE"),
            phrase("^(ALTER TABLE \\S+ ADD) (.*)", "$1 ($2)"),
            phrase("^ALTER VIEW", "CREATE OR REPLACE VIEW"),
            // In the catalog below, a name is its own id.
            phrase("\\b(SCHEMA_ID|TYPE_NAME)\\(", "("),
            phrase("SCHEMA_NAME\\(\\)", "'dbo'"),
            phrase("@P(\\d+)", "?"));

    /** The part of SQL Server's catalog that is read, for a database in which one schema has tables. */
    static final String CATALOG = """
            CREATE SCHEMA dbo; CREATE SCHEMA sys; CREATE SCHEMA tempdb;
            CREATE ALIAS sys.format DETERMINISTIC FOR 'io.spsync.sqlserver.standin.Formats.format';
            CREATE VIEW sys.schemas AS SELECT schema_name AS name FROM information_schema.schemata;
            CREATE VIEW sys.objects AS SELECT table_name AS object_id, table_name AS name, table_schema AS schema_id,
                CASE table_type WHEN 'VIEW' THEN 'V' ELSE 'U' END AS type FROM information_schema.tables;
            CREATE VIEW sys.columns AS SELECT table_name AS object_id, column_name AS name, ordinal_position AS column_id,
                CASE data_type WHEN 'character varying' THEN 'nvarchar' ELSE data_type END AS system_type_id,
                CASE WHEN character_maximum_length > 4000 THEN -1 ELSE 2 * character_maximum_length END AS max_length
                FROM information_schema.columns WHERE table_schema NOT IN ('sys', 'information_schema');
            CREATE TABLE sys.extended_properties (class int, major_id varchar, minor_id int, name varchar,
                value varchar(3750), PRIMARY KEY (major_id, minor_id, name))
            """;

    private Translation() {}

    static String toH2(String sql) {
        String translated = sql;
        for (Map.Entry<Pattern, String> phrase : PHRASES) {
            translated = phrase.getKey().matcher(translated).replaceAll(phrase.getValue());
        }
        return translated;
    }

    /** SQL Server's number for one of H2's errors, or 0 for an error that no statement should meet. */
    static int errorNumber(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 42102, 42103, 42104, 90079 -> 208;
            case 42122 -> 207;
            case 23505 -> 2627;
            case 42101, 90038, 90078 -> 2714;
            case 42121 -> 2705;
            case 22001 -> 2628;
            default -> 0;
        };
    }

    private static Map.Entry<Pattern, String> phrase(String pattern, String replacement) {
        return Map.entry(Pattern.compile(pattern), replacement);
    }
}
