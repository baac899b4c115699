package io.spsync.lake.storage;

import io.spsync.core.destination.ReadOnlyGuard;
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
        throw ReadOnlyGuard.refusal(uri());
    }

    @Override
    public void write(String path, Path source) {
        throw ReadOnlyGuard.refusal(uri());
    }

    @Override
    public boolean create(String path, byte[] bytes) {
        throw ReadOnlyGuard.refusal(uri());
    }

    @Override
    public boolean replace(String path, String version, byte[] bytes) {
        throw ReadOnlyGuard.refusal(uri());
    }

    @Override
    public List<Entry> list(String prefix) {
        return storage.list(prefix);
    }

    @Override
    public void delete(String path) {
        throw ReadOnlyGuard.refusal(uri());
    }

    @Override
    public void close() {
        storage.close();
    }
}
