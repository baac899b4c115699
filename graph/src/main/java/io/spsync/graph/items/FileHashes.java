package io.spsync.graph.items;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.source.SourceList;
import io.spsync.graph.http.Batches;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import io.spsync.graph.http.UrlPaths;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives files their hash, which only the library's drive has. */
final class FileHashes implements AutoCloseable {
    private static final String NONE = "";
    /** One locked file says nothing of the others; a whole page of refusals does, and asking on wastes quota. */
    private static final int REFUSALS_THAT_SPEAK_FOR_ALL = 100;

    private final GraphClient client;
    private final String listPath;
    private final Consumer<String> warnings;
    private final SingleReads singleReads = new SingleReads();
    private final Snapshot<String> byFileGuid = new Snapshot<>();
    private boolean driveTried;
    private boolean driveFailed;
    private boolean refused;

    FileHashes(GraphClient client, SourceList library, Consumer<String> warnings) {
        this.client = client;
        this.listPath = ListRequests.path(library.site(), library.id());
        this.warnings = warnings;
    }

    void fill(List<RawItem> rows, boolean fullRead) {
        Map<Integer, RawItem> lacking = new LinkedHashMap<>();
        rows.stream().filter(row -> !row.isFolder()).forEach(row -> lacking.put(row.id, row));
        int files = lacking.size();
        if (files == 0 || refused) {
            return;
        }
        if (driveTried || fullRead || !singleReads.afford(lacking.keySet())) {
            takeFromDrive(lacking);
        }
        List<Integer> withheld = Batches.getEachAllowed(
                client,
                List.copyOf(lacking.keySet()),
                GraphClient.ITEM_UNITS,
                id -> listPath + "/items/" + id + "/driveItem?$select=size,file",
                (id, driveItem) -> requireNonNull(lacking.get(id)).hash = hashOf(driveItem));
        lacking.keySet().retainAll(new HashSet<>(withheld));
        if (!lacking.isEmpty()) {
            takeFromDrive(lacking);
        }
        if (lacking.size() == files && driveFailed) {
            // The only route may be back soon, and an empty hash would stay until the file changes.
            throw new GraphFailure(GraphFailure.Kind.UNAVAILABLE, "the library's drive does not answer");
        }
        if (!lacking.isEmpty()) {
            warnings.accept("Graph does not give the hash of some files, so their file_hash is empty.");
            refused = lacking.size() == files && files >= REFUSALS_THAT_SPEAK_FOR_ALL;
        }
    }

    /** Leaves in the map the files that the drive says nothing current of. */
    private void takeFromDrive(Map<Integer, RawItem> lacking) {
        if (!driveTried) {
            Optional<Boolean> listed = GraphFailure.unlessFailing(
                    () -> GraphFailure.unlessRefused(this::readDrive).isPresent());
            driveFailed = listed.isEmpty();
            if (!listed.orElse(false)) {
                warnings.accept("Graph does not list this library's drive, so each file's hash takes a unit of quota.");
            }
        }
        driveTried = true;
        for (RawItem file : List.copyOf(lacking.values())) {
            String hash = byFileGuid.get(guidOf(file.etag), file.etag);
            if (hash != null) {
                file.hash = hash.equals(NONE) ? null : hash;
                lacking.remove(file.id);
            }
        }
    }

    private boolean readDrive() {
        String drive = client.get(listPath + "/drive").path("id").asText();
        // Drive ids start with "b!", which Graph's own links leave unencoded.
        String segment = UrlPaths.encodeSegment(drive).replace("%21", "!");
        client.forEach("/drives/" + segment + "/root/delta?$top=" + ListRequests.PAGE_SIZE, driveItem -> {
            if (driveItem.has("file") && driveItem.has("eTag")) {
                String etag = RawItem.normalEtag(driveItem.path("eTag").asText());
                byFileGuid.put(guidOf(etag), etag, Objects.toString(hashOf(driveItem), NONE));
            }
        });
        return true;
    }

    private static @Nullable String hashOf(JsonNode driveItem) {
        return GraphJson.text(driveItem.path("file").path("hashes").path("quickXorHash"));
    }

    /** The GUID in an eTag is the one thing that a list item and its drive item share. */
    private static String guidOf(@Nullable String etag) {
        return etag == null ? NONE : etag.split(",")[0];
    }

    @Override
    public void close() {
        byFileGuid.close();
    }
}
