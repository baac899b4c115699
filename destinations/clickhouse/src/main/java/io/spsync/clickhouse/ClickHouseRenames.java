package io.spsync.clickhouse;

import static io.spsync.clickhouse.ClickHouseSql.quote;

import io.spsync.core.destination.Renames;

record ClickHouseRenames(ClickHouseClient server) implements Renames {
    @Override
    public void column(String table, String from, String to) {
        server.change(
                "rename " + table + "." + from,
                "ALTER TABLE " + server.tableName(table) + " RENAME COLUMN IF EXISTS " + quote(from) + " TO "
                        + quote(to));
    }

    @Override
    public void table(String from, String to) {
        server.change("rename " + from, "RENAME TABLE " + server.tableName(from) + " TO " + server.tableName(to));
    }
}
