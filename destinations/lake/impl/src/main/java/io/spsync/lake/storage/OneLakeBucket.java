package io.spsync.lake.storage;

import com.azure.core.exception.HttpResponseException;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Fabric workspace. OneLake has Azure's Blob API, but nobody has recorded how exactly, so this relies on less of it. */
record OneLakeBucket(AzureBucket blobs) implements Bucket {
    @Override
    public String uri() {
        return blobs.uri();
    }

    @Override
    public boolean surelyKeepsConditions() {
        return false;
    }

    @Override
    public Optional<Storage.Entry> find(String key) {
        return blobs.find(key);
    }

    @Override
    public Optional<Storage.Content> read(String key) {
        return blobs.read(key);
    }

    @Override
    public Optional<byte[]> read(String key, long offset, int length) {
        return blobs.read(key, offset, length);
    }

    @Override
    public void write(String key, byte[] bytes) {
        blobs.write(key, bytes);
    }

    @Override
    public void write(String key, Path source) {
        blobs.write(key, source);
    }

    @Override
    public boolean writeIf(String key, @Nullable String version, byte[] bytes) {
        return blobs.writeIf(key, version, bytes);
    }

    /** Right also if OneLake lists only whole folders, or spells the lakehouse otherwise than it was asked. */
    @Override
    public List<Storage.Entry> list(String prefix) {
        String item = prefix.substring(0, prefix.indexOf('/'));
        return blobs.list(prefix.substring(0, prefix.lastIndexOf('/') + 1)).stream()
                .map(file -> new Storage.Entry(
                        item + file.path().substring(Math.max(0, file.path().indexOf('/'))),
                        file.size(),
                        file.modified()))
                .filter(file -> file.path().startsWith(prefix))
                .toList();
    }

    @Override
    public void delete(String key) {
        blobs.delete(key);
    }

    @Override
    public Optional<SyncException> explain(RuntimeException failure) {
        return blobs.explain(failure).map(explained -> {
            if (explained.code() != ErrorCode.DESTINATION_REFUSED
                    || !(failure instanceof HttpResponseException reply)) {
                return explained;
            }
            int status = reply.getResponse().getStatusCode();
            return SyncException.refused(
                    explained.problem(),
                    status == 401 || status == 403
                            ? "Give the identity that SPSync signs in as the role Contributor in the workspace, and have a Fabric"
                                    + " admin allow apps outside Fabric to access OneLake."
                            : "Check that the workspace and the lakehouse exist, and that their capacity is running. SPSync"
                                    + " creates neither.");
        });
    }

    @Override
    public void close() {
        blobs.close();
    }
}
