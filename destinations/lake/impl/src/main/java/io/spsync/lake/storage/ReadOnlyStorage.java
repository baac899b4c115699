package io.spsync.lake.storage;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Refuses every change. */
record ReadOnlyStorage(Storage storage) implements Storage {
    @Override
    public String uri() {
        return storage.uri();
    }

    @Override
    public Optional<Entry> find(String path) {
        return storage.find(path);
    }

    @Override
    public Optional<Content> read(String path) {
        return storage.read(path);
    }

    @Override
    public Optional<byte[]> read(String path, long offset, int length) {
        return storage.read(path, offset, length);
    }

    @Override
    public void write(String path, byte[] bytes) {
        throw refusal(uri());
    }

    @Override
    public void write(String path, Path source) {
        throw refusal(uri());
    }

    @Override
    public boolean create(String path, byte[] bytes) {
        throw refusal(uri());
    }

    @Override
    public boolean replace(String path, String version, byte[] bytes) {
        throw refusal(uri());
    }

    @Override
    public List<Entry> list(String prefix) {
        return storage.list(prefix);
    }

    @Override
    public void delete(String path) {
        throw refusal(uri());
    }

    @Override
    public void close() {
        storage.close();
    }

    static SyncException refusal(String location) {
        return new SyncException(
                ErrorCode.DESTINATION_REFUSED,
                "This command opened " + location + " for reading only.",
                "Use `spsync run` to change it.");
    }
}
