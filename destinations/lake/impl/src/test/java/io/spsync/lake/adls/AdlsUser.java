package io.spsync.lake.adls;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.lake.storage.Lake;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lake.table.UserEdits;
import io.spsync.lakekinds.AdlsFactory;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Someone who tampers with the working files. {@link AdlsTest} reads the published ones. */
public record AdlsUser(Storage storage) implements UserEdits {
    public static RangedFixture fixture(TestStorage place) {
        AdlsFactory kind = new AdlsFactory();
        Lake lake = new Lake(place.storage(), place.settings(false, Timekeeper.SYSTEM), kind.capabilities());
        // Taken for a reader, it mends nothing that a test has broken.
        return new RangedFixture(
                place, kind, new AdlsFormat(lake, true, Clock.systemUTC()), new AdlsUser(place.storage()));
    }

    @Override
    public Set<String> tables() {
        return storage.list(Lake.OWN_FOLDER + "tables/").stream()
                .map(file -> file.path().split("/")[2])
                .collect(Collectors.toSet());
    }

    @Override
    public void dropColumn(String table, String column) {
        String path = WorkingTable.manifestPath(table);
        Manifest old = Manifest.parse(storage.read(path).orElseThrow().bytes(), path);
        List<Manifest.Field> left = old.columns().stream()
                .filter(field -> !field.name().equals(column))
                .toList();
        storage.write(
                path,
                new Manifest(
                                old.format(),
                                old.write(),
                                left,
                                old.keySize(),
                                old.files(),
                                old.retired(),
                                Manifest.UNPUBLISHED)
                        .bytes());
    }

    @Override
    public void createForeignTable(String table) {
        List<Column> columns = List.of(Column.required("id", DataType.INTEGER), Column.nullable("note", DataType.TEXT));
        assertThat(storage.create(
                        WorkingTable.manifestPath(table),
                        Manifest.of(new Table(table, columns, 1)).bytes()))
                .isTrue();
    }
}
