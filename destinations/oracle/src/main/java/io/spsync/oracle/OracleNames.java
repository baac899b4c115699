package io.spsync.oracle;

import io.spsync.core.destination.QueryNames;
import java.util.List;
import java.util.Optional;

/** Oracle's catalog has the names in upper case. None of them needs quotes. */
record OracleNames(Optional<String> schema) implements QueryNames {
    @Override
    public String table(String table) {
        return OracleDialect.stored(table);
    }

    @Override
    public String column(String table, String column) {
        return OracleDialect.stored(column);
    }

    @Override
    public Optional<String> address(String table) {
        return schema.map(user -> "Full name: `" + OracleDialect.stored(user) + "." + table(table) + "`.");
    }

    @Override
    public List<String> notes() {
        return List.of("To compare, group or sort by a `CLOB`, use `DBMS_LOB.SUBSTR(column, 255)`.");
    }
}
