package io.spsync.lake.storage;

import io.spsync.core.EntraTokens;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.lake.LakeKinds;
import io.spsync.testkit.store.Servers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A fresh, empty place for a lake. Closing it closes what it opened, and removes its local files. */
public final class TestStorage implements AutoCloseable {
    private final Path scratch;
    private final Map<String, String> options;
    private final EntraTokens entra;
    private final Storage storage;
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    private TestStorage(Map<String, String> options) {
        this(options, EntraTokens.NONE);
    }

    TestStorage(Map<String, String> options, EntraTokens entra) {
        this.entra = entra;
        try {
            this.scratch = Files.createTempDirectory("spsync-lake");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.options = new HashMap<>(options);
        this.storage = Storages.open(settings(false, Timekeeper.SYSTEM));
    }

    public static TestStorage local() {
        return new TestStorage(Map.of("connection", "the lake"));
    }

    /** A new folder on Azurite, or on the account whose connection string is in {@code SPSYNC_TEST_AZURITE}. */
    public static TestStorage azurite() {
        return new TestStorage(
                Map.of("connection", "az://spsync-tests/" + UUID.randomUUID(), "connection_string", server("AZURITE")));
    }

    /** A new folder in the bucket {@code spsync-tests} of {@code SPSYNC_TEST_SEAWEEDFS}: http://id:secret@host:port. */
    public static TestStorage seaweedFs() {
        return seaweedFs(UUID.randomUUID().toString());
    }

    /** That folder of the bucket, with whatever it holds. */
    public static TestStorage seaweedFs(String folder) {
        URI server = URI.create(server("SEAWEEDFS"));
        String[] login = server.getUserInfo().split(":", 2);
        return new TestStorage(Map.of(
                "connection",
                "s3://spsync-tests/" + folder,
                "endpoint",
                server.getScheme() + "://" + server.getHost() + ":" + server.getPort(),
                "region",
                "us-east-1",
                "access_key_id",
                login[0],
                "secret_access_key",
                login[1]));
    }

    private static String server(String engine) {
        String address = System.getenv("SPSYNC_TEST_" + engine);
        if (address == null) {
            String reason = "SPSYNC_TEST_" + engine + " is not set. See scripts/engines.";
            throw Servers.missing(reason, new IllegalStateException(reason));
        }
        return address;
    }

    /** Adds one of a kind's own options. */
    public TestStorage with(String key, String value) {
        options.put(key, value);
        return this;
    }

    public DestinationSettings settings(boolean readOnly, Timekeeper time) {
        return new DestinationSettings(Map.copyOf(options), scratch, readOnly, entra, time);
    }

    /** As the factory would open it from the packaged add-on. */
    public Destination open(DestinationFactory kind, boolean readOnly, Timekeeper time) {
        Destination destination = new LakeKinds().open(kind.kind(), kind.capabilities(), settings(readOnly, time));
        opened.add(destination);
        return destination;
    }

    public Storage storage() {
        return storage;
    }

    /** A local folder with the files as they are now: the lake itself if it is local, or else a new copy. */
    public Path folder() {
        if (storage instanceof LocalStorage local) {
            return local.root();
        }
        try {
            Path copy = Files.createTempDirectory(scratch, "copy");
            for (Storage.Entry file : storage.list("")) {
                Files.createDirectories(copy.resolve(file.path()).getParent());
                Files.write(
                        copy.resolve(file.path()),
                        storage.read(file.path()).orElseThrow().bytes());
            }
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        opened.forEach(Destination::close);
        storage.close();
        try (Stream<Path> files = Files.walk(scratch)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
