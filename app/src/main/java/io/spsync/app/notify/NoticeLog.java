package io.spsync.app.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.StoredCopy;
import io.spsync.signin.PrivateFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Remembers what the webhook has been told, in two places: the destination, since a container may have no disk, and a
 * file, since the destination may be the very thing that is down.
 */
public final class NoticeLog {

    /**
     * The stored form.
     *
     * @param savedAt epoch milliseconds, and always later than the page before
     * @param unsent what happens only once, and so could not be found again
     */
    record Page(long savedAt, List<SentNotice> told, List<Notice> unsent) {
        static final Page BLANK = new Page(0, List.of(), List.of());

        Page {
            told = List.copyOf(told);
            unsent = List.copyOf(unsent);
        }

        Page next(Instant now, List<SentNotice> nowTold, List<Notice> nowUnsent) {
            return new Page(Math.max(savedAt + 1, now.toEpochMilli()), nowTold, nowUnsent);
        }
    }

    private final String replication;
    private final String name;
    private final Supplier<Destination> open;
    private final PrivateFile file;

    /** @param scope tells apart the processes that share a config and not its lists */
    public NoticeLog(String replication, String scope, Supplier<Destination> open, Path config, Path userFolder) {
        this.replication = replication;
        this.name = "notified " + scope;
        this.open = open;
        String owner = config.toAbsolutePath().normalize() + "\n" + replication + "\n" + scope;
        this.file = new PrivateFile(
                userFolder.resolve("notified").resolve(UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)) + ".json"));
    }

    /** The newest of the page in hand and those that can be read. */
    Page newest(Page inHand) {
        return Stream.of(Optional.of(inHand), read(file::read), read(() -> inCopy(copy -> copy.note(name))))
                .flatMap(Optional::stream)
                .max(Comparator.comparingLong(Page::savedAt))
                .orElseThrow();
    }

    /** Returns whether either place took it. */
    boolean keep(Page page) {
        String text = JsonMessage.ascii(JsonMessage.JSON.valueToTree(page));
        boolean inFile = works(() -> file.write(text));
        boolean inDestination = works(() -> inCopy(copy -> {
            copy.keepNote(name, text);
            return true;
        }));
        return inFile || inDestination;
    }

    private <T> T inCopy(Function<StoredCopy, T> work) {
        try (Destination destination = open.get()) {
            return work.apply(new StoredCopy(replication, destination, Timekeeper.SYSTEM));
        }
    }

    /** At worst, a page that is damaged or out of reach has something said twice. */
    private static Optional<Page> read(Supplier<Optional<String>> place) {
        try {
            return Optional.ofNullable(JsonMessage.JSON.readValue(place.get().orElse("null"), Page.class));
        } catch (RuntimeException | JsonProcessingException unreadable) {
            return Optional.empty();
        }
    }

    private static boolean works(Runnable write) {
        try {
            write.run();
            return true;
        } catch (RuntimeException unwritable) {
            return false;
        }
    }
}
