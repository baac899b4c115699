package io.spsync.lake.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lake.table.UserEdits;
import io.spsync.lakekinds.DeltaFactory;
import java.time.Clock;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Another program that writes Delta logs. */
public record DeltaUser(Storage storage) implements UserEdits {
    public static RangedFixture fixture(TestStorage place) {
        Storage storage = place.storage();
        return new RangedFixture(
                place, new DeltaFactory(), new DeltaFormat(storage, Clock.systemUTC()), new DeltaUser(storage));
    }

    @Override
    public Set<String> tables() {
        return storage.list("").stream()
                .map(Storage.Entry::path)
                .filter(path -> path.contains(DeltaLog.FOLDER))
                .map(path -> path.substring(0, path.indexOf('/')))
                .collect(Collectors.toSet());
    }

    @Override
    public void dropColumn(String table, String column) {
        changeSchema(
                table,
                schema -> new StructType(schema.fields().stream()
                        .filter(field -> !field.getName().equals(column))
                        .toList()));
    }

    @Override
    public void createForeignTable(String table) {
        Engine engine = DeltaFiles.engine(storage);
        StructType schema = new StructType().add("id", LongType.LONG).add("note", StringType.STRING);
        TableManager.buildCreateTableTransaction(DeltaFiles.address(table), schema, "someone")
                .build(engine)
                .commit(engine, CloseableIterable.emptyIterable());
    }

    void changeSchema(String table, UnaryOperator<StructType> change) {
        Snapshot snapshot = snapshot(table);
        ObjectMapper json = new ObjectMapper();
        ObjectNode action = json.createObjectNode();
        ObjectNode metadata = action.putObject("metaData")
                .put("id", snapshot.getMetadata().getId())
                .put("schemaString", change.apply(snapshot.getSchema()).toJson());
        metadata.putObject("format").put("provider", "parquet").putObject("options");
        metadata.putArray("partitionColumns");
        metadata.set("configuration", json.valueToTree(snapshot.getTableProperties()));
        append(table, action.toString());
    }

    void append(String table, String actions) {
        String name = String.format(Locale.ROOT, "%020d.json", snapshot(table).getVersion() + 1);
        storage.write(table + DeltaLog.FOLDER + name, actions.getBytes(UTF_8));
    }

    private Snapshot snapshot(String table) {
        return TableManager.loadSnapshot(DeltaFiles.address(table)).build(DeltaFiles.engine(storage));
    }
}
