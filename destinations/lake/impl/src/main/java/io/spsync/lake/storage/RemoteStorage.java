package io.spsync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Retry;
import io.spsync.core.net.Network;
import io.spsync.core.net.NetworkRefusal;
import io.spsync.http.Backoff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of a bucket. The retries are here and not in the SDKs, whose second try of a conditional write would take its
 * own first for a rival's.
 */
final class RemoteStorage implements Storage {
    private static final int MAX_WAITS = 6;
    private static final Set<Integer> TRANSIENT_FAULTS = Set.of(408, 429, 500, 502, 503, 504);
    private static final String PROBE = Lake.OWN_FOLDER + "probe";

    private final Bucket bucket;
    private final String prefix;
    private final Timekeeper time;
    private boolean keepsConditions;

    /** @param prefix empty, or ending in {@code /} */
    RemoteStorage(Bucket bucket, String prefix, Timekeeper time) {
        this.bucket = bucket;
        this.prefix = prefix;
        this.time = time;
        this.keepsConditions = bucket.surelyKeepsConditions();
    }

    static boolean isTransient(int status) {
        return TRANSIENT_FAULTS.contains(status);
    }

    /** The service's own message is left out, since it may quote a signature. */
    static SyncException answered(ErrorCode code, String uri, int status, @Nullable String reason, String remedy) {
        String known = reason != null && reason.matches("\\w{1,80}") ? " " + reason : "";
        return new SyncException(code, "The storage " + uri + " answered HTTP " + status + known + ".", remedy);
    }

    @Override
    public String uri() {
        return (bucket.uri() + "/" + prefix).replaceFirst("/$", "");
    }

    @Override
    public Optional<Entry> find(String path) {
        return call(() -> bucket.find(prefix + path)).map(this::relative);
    }

    @Override
    public Optional<Content> read(String path) {
        return call(() -> bucket.read(prefix + path));
    }

    @Override
    public Optional<byte[]> read(String path, long offset, int length) {
        return length == 0
                ? find(path).map(file -> new byte[0])
                : call(() -> bucket.read(prefix + path, offset, length));
    }

    @Override
    public void write(String path, byte[] bytes) {
        run(() -> bucket.write(prefix + path, bytes));
    }

    @Override
    public void write(String path, Path source) {
        run(() -> bucket.write(prefix + path, source));
    }

    @Override
    public boolean create(String path, byte[] bytes) {
        return writeIf(path, null, bytes);
    }

    @Override
    public boolean replace(String path, String version, byte[] bytes) {
        return writeIf(path, version, bytes);
    }

    @Override
    public List<Entry> list(String start) {
        return call(() -> bucket.list(prefix + start)).stream()
                .map(this::relative)
                .sorted(Comparator.comparing(Entry::path))
                .toList();
    }

    @Override
    public void delete(String path) {
        run(() -> bucket.delete(prefix + path));
    }

    @Override
    public void close() {
        bucket.close();
    }

    private boolean writeIf(String path, @Nullable String version, byte[] bytes) {
        checkConditions();
        AtomicInteger tries = new AtomicInteger();
        boolean written = call(() -> {
            tries.incrementAndGet();
            return bucket.writeIf(prefix + path, version, bytes);
        });
        if (written || tries.get() == 1) {
            return written;
        }
        if (read(path).filter(stored -> Arrays.equals(stored.bytes(), bytes)).isPresent()) {
            return true;
        }
        throw SyncException.unavailable(
                "The reply to a write of " + uri() + "/" + path + " was lost, and another run has changed that file.",
                "Run again.");
    }

    private synchronized void checkConditions() {
        if (keepsConditions) {
            return;
        }
        String neverAVersion = '"' + "0".repeat(32) + '"';
        boolean wasMissing = probe(null);
        if ((wasMissing && probe(null)) || probe(neverAVersion)) {
            throw SyncException.refused(
                    "The server of " + uri() + " ignores If-None-Match or If-Match, so one run could overwrite"
                            + " another's work.",
                    "Use a server, or a version of it, that supports conditional writes.");
        }
        keepsConditions = true;
    }

    private boolean probe(@Nullable String version) {
        return call(() -> bucket.writeIf(
                prefix + PROBE, version, UUID.randomUUID().toString().getBytes(UTF_8)));
    }

    private Entry relative(Entry entry) {
        return new Entry(entry.path().substring(prefix.length()), entry.size(), entry.modified());
    }

    private void run(Runnable request) {
        call(() -> {
            request.run();
            return true;
        });
    }

    private <T> T call(Supplier<T> request) {
        Backoff backoff = new Backoff(time, MAX_WAITS);
        Retry.Step<T, SyncException> explained = () -> {
            SyncException.throwIfInterrupted();
            try {
                return request.get();
            } catch (RuntimeException failure) {
                throw explain(failure);
            }
        };
        return Retry.onFailure(
                SyncException.class,
                explained,
                (failure, attempt) -> failure.code() == ErrorCode.DESTINATION_UNAVAILABLE && backoff.pause());
    }

    private SyncException explain(RuntimeException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        if (Thread.currentThread().isInterrupted()
                || causes.stream().anyMatch(InterruptedException.class::isInstance)) {
            Thread.currentThread().interrupt();
            return SyncException.cancelled();
        }
        for (Throwable cause : causes) {
            if (cause instanceof SyncException ours) {
                return ours;
            }
        }
        return NetworkRefusal.in(failure, ErrorCode.DESTINATION_REFUSED)
                .or(() -> bucket.explain(failure))
                .orElseGet(() -> unanswered(failure, causes));
    }

    private SyncException unanswered(RuntimeException failure, List<Throwable> causes) {
        if (causes.stream().noneMatch(cause -> cause instanceof IOException || cause instanceof TimeoutException)) {
            return SyncException.of(failure);
        }
        return SyncException.unavailable(
                "The storage " + uri() + " did not answer (" + Network.describe(causes.get(causes.size() - 1)) + ").",
                "Check the address and the network, then run again.");
    }
}
