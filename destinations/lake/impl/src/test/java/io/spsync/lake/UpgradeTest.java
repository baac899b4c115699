package io.spsync.lake;

import io.spsync.lake.adls.AdlsUser;
import io.spsync.lake.delta.DeltaUser;
import io.spsync.lake.iceberg.IcebergUser;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.RangedFixture;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    @TempDir
    Path unpacked;

    @Test
    void goesOnFromDeltaTablesOfFormatOne() throws IOException {
        check("delta.zip.gz", DeltaUser.fixture(TestStorage.local()));
    }

    @Test
    void goesOnFromParquetFilesOfFormatOne() throws IOException {
        check("adls.zip.gz", AdlsUser.fixture(TestStorage.local()));
    }

    /** Iceberg stores whole addresses, so the tables must return to the one that they were written at. */
    @Test
    void goesOnFromIcebergTablesOfFormatOne() throws IOException {
        check("iceberg.zip.gz", IcebergUser.fixture(TestStorage.seaweedFs("format-1")));
    }

    private void check(String fixture, RangedFixture store) throws IOException {
        try (store) {
            Storage storage = store.place().storage();
            storage.list("").forEach(left -> storage.delete(left.path()));
            Fixtures.unzip(fixture, unpacked);
            try (Stream<Path> files = Files.walk(unpacked)) {
                files.filter(Files::isRegularFile)
                        .forEach(file -> storage.write(
                                unpacked.relativize(file).toString().replace('\\', '/'), file));
            }

            Upgrade.check(store);
        }
    }
}
