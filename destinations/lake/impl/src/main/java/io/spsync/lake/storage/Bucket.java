package io.spsync.lake.storage;

import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An S3 bucket or an Azure container, for {@link RemoteStorage}. A method that {@link Storage} also has means the same
 * here, but takes the whole key, tries once, and throws what its SDK throws.
 */
interface Bucket extends AutoCloseable {
    String uri();

    /** False for a server of unknown make, which might pass over a condition in silence. */
    boolean surelyKeepsConditions();

    Optional<Storage.Entry> find(String key);

    Optional<Storage.Content> read(String key);

    Optional<byte[]> read(String key, long offset, int length);

    void write(String key, byte[] bytes);

    void write(String key, Path source);

    /** @param version null if the file must not exist */
    boolean writeIf(String key, @Nullable String version, byte[] bytes);

    List<Storage.Entry> list(String prefix);

    void delete(String key);

    /**
     * What a reply of the service means; empty when the failure is no reply. {@code DESTINATION_UNAVAILABLE} asks for
     * another try.
     */
    Optional<SyncException> explain(RuntimeException failure);

    @Override
    void close();
}
