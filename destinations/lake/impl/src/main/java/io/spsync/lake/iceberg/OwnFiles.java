package io.spsync.lake.iceberg;

import static io.spsync.lake.table.TableFolder.UUID;

import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.TableFolder;
import java.util.regex.Pattern;

/** The names of SPSync's data files, and of the metadata that makes them a table. */
final class OwnFiles {
    private static final String DATA = UUID + "\\.parquet";
    private static final String MANIFESTS = "(?:snap-\\d+-\\d+-" + UUID + "|" + UUID + "-m\\d+)\\.avro";
    private static final String VERSIONS =
            "(?:v\\d+|\\d+-" + UUID + ")(?:\\.gz)?\\.metadata\\.json|version-hint\\.text";

    private static final Pattern ALL =
            Pattern.compile("data/(?:[01]+/)*" + DATA + "|metadata/(?:" + MANIFESTS + "|" + VERSIONS + ")");
    private static final Pattern OF_SNAPSHOTS = Pattern.compile("data/" + DATA + "|metadata/" + MANIFESTS);
    private static final Pattern ANYWHERE = Pattern.compile(".*/(?:" + DATA + "|" + MANIFESTS + "|" + VERSIONS + ")");

    private OwnFiles() {}

    static TableFolder in(Storage storage, String folder) {
        return new TableFolder(storage, folder, ALL);
    }

    static TableFolder ofSnapshotsIn(Storage storage, String folder) {
        return new TableFolder(storage, folder, OF_SNAPSHOTS);
    }

    static boolean hasOwnName(String path) {
        return ANYWHERE.matcher(path).matches();
    }
}
