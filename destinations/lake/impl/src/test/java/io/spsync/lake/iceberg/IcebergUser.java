package io.spsync.lake.iceberg;

import io.spsync.core.Timekeeper;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lake.table.UserEdits;
import io.spsync.lakekinds.IcebergFactory;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Another program that uses Iceberg's library on tables with no catalog. */
public record IcebergUser(Storage storage) implements UserEdits {
    public static RangedFixture fixture(TestStorage place) {
        return fixture(place, new IcebergUser(place.storage()));
    }

    public static RangedFixture fixture(TestStorage place, UserEdits edits) {
        return new RangedFixture(
                place,
                new IcebergFactory(),
                new IcebergFormat(place.storage(), place.settings(false, Timekeeper.SYSTEM), Clock.systemUTC()),
                edits);
    }

    static Schema foreignSchema() {
        return new Schema(
                NestedField.optional(1, "id", Types.LongType.get()),
                NestedField.optional(2, "note", Types.StringType.get()));
    }

    Table table(String name) {
        return new BaseTable(new FolderTables(storage, false).find(name).orElseThrow(), name);
    }

    @Override
    public Set<String> tables() {
        return storage.list("").stream()
                .map(Storage.Entry::path)
                .filter(path -> path.endsWith(".metadata.json"))
                .map(path -> path.substring(0, path.indexOf('/')))
                .collect(Collectors.toSet());
    }

    @Override
    public void dropColumn(String table, String column) {
        table(table).updateSchema().deleteColumn(column).commit();
    }

    @Override
    public void createForeignTable(String table) {
        new FolderTables(storage, false).create(table, foreignSchema(), Map.of());
    }
}
