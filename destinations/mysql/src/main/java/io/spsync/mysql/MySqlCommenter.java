package io.spsync.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Comments;
import io.spsync.jdbc.Commenter;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column's comment is part of its definition, which must be given again in full to change it. */
record MySqlCommenter(MySqlDialect dialect) implements Commenter {
    private static final int COLUMN_CHARACTERS = 1024;
    private static final int TABLE_CHARACTERS = 2048;

    /** Of MariaDB's 65,535 bytes for a table's columns. The rest is left for columns yet to come. */
    private static final int SHARED_BYTES = 52_000;

    private static final int BYTES_PER_COLUMN = 20;

    /** A line of SHOW CREATE TABLE for a column with no default, check, expression or other addition of a user's. */
    private static final Pattern PLAIN_COLUMN = Pattern.compile(
            "  \"((?:[^\"]|\"\")++)\" ((?:varchar|char|text|longtext|bigint|double|decimal|tinyint|date|datetime)(?:\\([\\d,]+\\))?"
                    + "(?: CHARACTER SET \\w+)?(?: COLLATE \\w+)?(?: NOT NULL| DEFAULT NULL)?)(?: COMMENT '(?:[^']|'')*+')?,?");

    @Override
    public Sql stored(String table) {
        String named = " WHERE table_schema = ? AND table_name = ?";
        return Sql.of(
                "SELECT column_name, column_comment FROM information_schema.columns" + named
                        + " UNION ALL SELECT NULL, table_comment FROM information_schema.tables" + named,
                dialect.database(),
                table,
                dialect.database(),
                table);
    }

    @Override
    public Texts fit(Texts wanted, Texts stored) {
        Map<String, String> ofColumns = new LinkedHashMap<>(wanted.ofColumns());
        ofColumns.replaceAll((column, text) -> storable(text, COLUMN_CHARACTERS));
        if (dialect.flavor() == Flavor.MARIADB) {
            int share = share(ofColumns, stored.ofColumns());
            ofColumns.replaceAll((column, text) -> Comments.cut(text, share, MySqlCommenter::bytes));
        }
        return new Texts(storable(wanted.ofTable(), TABLE_CHARACTERS), ofColumns);
    }

    @Override
    public Sql onTable(String table, String comment, boolean replaces) {
        return Sql.of("ALTER TABLE " + dialect.tableName(table) + " COMMENT = ?", comment);
    }

    @Override
    public List<String> onColumns(Session session, String table, Map<String, String> comments, Set<String> commented)
            throws SQLException {
        Map<String, String> definitions = plainDefinitions(session, table);
        List<String> passedOver = new ArrayList<>();
        StringBuilder changes = new StringBuilder();
        comments.forEach((column, comment) -> {
            String definition = definitions.get(column);
            if (definition == null) {
                passedOver.add(column);
            } else {
                changes.append(
                        ", MODIFY COLUMN " + Sql.quote(column) + " " + definition + " COMMENT " + Literals.of(comment));
            }
        });
        if (!changes.isEmpty()) {
            // The server refuses this algorithm for any change that would convert a value.
            session.execute(Sql.of("ALTER TABLE " + dialect.tableName(table) + " ALGORITHM = INPLACE" + changes));
        }
        return passedOver;
    }

    /** In the server's own words. */
    private Map<String, String> plainDefinitions(Session session, String table) throws SQLException {
        String created = session.query(
                Sql.of("SHOW CREATE TABLE " + dialect.tableName(table)),
                result -> result.next() ? result.getString(2) : "");
        Map<String, String> definitions = new HashMap<>();
        for (String line : created.split("\n")) {
            Matcher column = PLAIN_COLUMN.matcher(line);
            if (column.matches()) {
                definitions.put(column.group(1).replace("\"\"", "\""), column.group(2));
            }
        }
        return definitions;
    }

    /** The most bytes that each comment may have, so that short ones stay whole and long ones are cut alike. */
    private static int share(Map<String, String> wanted, Map<String, String> stored) {
        int room = SHARED_BYTES;
        for (Map.Entry<String, String> column : stored.entrySet()) {
            room -= BYTES_PER_COLUMN
                    + bytes(column.getKey())
                    + (wanted.containsKey(column.getKey()) ? 0 : bytes(column.getValue()));
        }
        int[] sizes = wanted.values().stream()
                .mapToInt(MySqlCommenter::bytes)
                .sorted()
                .toArray();
        for (int i = 0; i < sizes.length; room -= sizes[i++]) {
            int even = room / (sizes.length - i);
            if (sizes[i] > even) {
                return even;
            }
        }
        return Integer.MAX_VALUE;
    }

    /** Comments are kept in utf8mb3, which has no emoji. */
    private static String storable(String text, int characters) {
        return Comments.cut(
                text.replaceAll("[\\x{10000}-\\x{10FFFF}]", "?").stripTrailing(), characters, String::length);
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
