package io.spsync.lake.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.StoredBytes;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Kernel's files, in our storage. Kernel is shown a made-up root, which is safe since a Delta log holds no address. */
final class DeltaFiles implements FileIO {
    private static final String ROOT = "lake:/";

    private final Storage storage;

    /**
     * Kernel closes a checkpoint's stream after a failure too, which would publish a valid file that lacks some rows.
     * So it is held back until Kernel writes the pointer to it.
     */
    private final Map<String, ByteArrayOutputStream> checkpoints = new ConcurrentHashMap<>();

    private DeltaFiles(Storage storage) {
        this.storage = storage;
    }

    /** A checkpoint needs one of its own. */
    static Engine engine(Storage storage) {
        return DefaultEngine.create(new DeltaFiles(storage));
    }

    static String address(String path) {
        return ROOT + path;
    }

    private static String pathOf(String address) {
        return address.substring(ROOT.length());
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String address) {
        String first = pathOf(address);
        String folder = first.substring(0, first.lastIndexOf('/') + 1);
        List<FileStatus> files = storage.list(folder).stream()
                .filter(file -> file.path().compareTo(first) >= 0 && file.path().indexOf('/', folder.length()) < 0)
                .map(DeltaFiles::status)
                .toList();
        return Utils.toCloseableIterator(files.iterator());
    }

    @Override
    public FileStatus getFileStatus(String address) throws FileNotFoundException {
        ByteArrayOutputStream held = checkpoints.get(pathOf(address));
        if (held != null) {
            return FileStatus.of(address, held.size(), 0);
        }
        return status(storage.find(pathOf(address)).orElseThrow(() -> new FileNotFoundException(pathOf(address))));
    }

    @Override
    public String resolvePath(String address) {
        return address;
    }

    @Override
    public boolean mkdirs(String address) {
        return true;
    }

    @Override
    public boolean delete(String address) {
        storage.delete(pathOf(address));
        return true;
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw new UnsupportedOperationException("Only a table that a catalog manages has its commits copied");
    }

    @Override
    public InputFile newInputFile(String address, long size) {
        return new InputFile() {
            @Override
            public long length() throws IOException {
                return size > 0 ? size : getFileStatus(address).getSize();
            }

            @Override
            public String path() {
                return address;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                StoredBytes bytes = new StoredBytes(storage, pathOf(address));
                bytes.fetch();
                return new Reading(bytes);
            }
        };
    }

    @Override
    public OutputFile newOutputFile(String address) {
        String path = pathOf(address);
        return new OutputFile() {
            @Override
            public String path() {
                return address;
            }

            @Override
            public PositionOutputStream create(boolean atomically) {
                ByteArrayOutputStream content = new ByteArrayOutputStream();
                checkpoints.put(path, content);
                return new Writing(content);
            }

            @Override
            public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
                byte[] bytes = (String.join("\n", lines.toInMemoryList()) + "\n").getBytes(UTF_8);
                checkpoints.forEach((checkpoint, content) -> storage.create(checkpoint, content.toByteArray()));
                checkpoints.clear();
                if (overwrite) {
                    storage.write(path, bytes);
                } else if (!storage.create(path, bytes)) {
                    throw new FileAlreadyExistsException(path);
                }
            }
        };
    }

    private static FileStatus status(Storage.Entry file) {
        return FileStatus.of(address(file.path()), file.size(), file.modified().toEpochMilli());
    }

    private static final class Reading extends SeekableInputStream {
        private final StoredBytes bytes;

        Reading(StoredBytes bytes) {
            this.bytes = bytes;
        }

        @Override
        public long getPos() {
            return bytes.position();
        }

        @Override
        public void seek(long position) {
            bytes.seek(position);
        }

        @Override
        public int read() throws IOException {
            return bytes.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return bytes.read(into, offset, length);
        }

        @Override
        public void readFully(byte[] into, int offset, int length) throws IOException {
            if (bytes.readNBytes(into, offset, length) < length) {
                throw new EOFException();
            }
        }
    }

    private static final class Writing extends PositionOutputStream {
        private final ByteArrayOutputStream content;

        Writing(ByteArrayOutputStream content) {
            this.content = content;
        }

        @Override
        public long getPos() {
            return content.size();
        }

        @Override
        public void write(int value) {
            content.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            content.write(bytes, offset, length);
        }
    }
}
