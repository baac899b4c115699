package io.spsync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.lease.StateRecords;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * State records, each a text file: a line each for its key, revision and write, an empty line, and the value. A removed
 * record leaves its file at revision 0, as not every storage can delete on a condition.
 */
public record StateFiles(Storage storage) implements StateRecords {
    public static final String FOLDER = Lake.OWN_FOLDER + StateRecord.TABLE + "/";

    private static final int MAX_NAME = 120;
    private static final Pattern HEAD = Pattern.compile("key: (.*)\\Rrevision: (\\d{1,18})\\Rwrite: .*\\R\\r?\\n");
    private static final String ENDING = ".txt";

    @Override
    public List<StateRecord> startingWith(String keyPrefix) {
        return storage.list(FOLDER + cut(escape(keyPrefix))).stream()
                .map(Storage.Entry::path)
                .filter(path -> path.endsWith(ENDING))
                .flatMap(path -> load(path).stream())
                .filter(record -> record.key().startsWith(keyPrefix))
                .toList();
    }

    @Override
    public Optional<StateRecord> read(String key) {
        return load(pathOf(key));
    }

    @Override
    public boolean change(StateChange change) {
        String path = pathOf(change.key());
        Optional<Storage.Content> stored = storage.read(path);
        long revision = stored.map(content -> parse(path, content).revision()).orElse(StateChange.ABSENT);
        String value = change.value();
        if (revision != change.expectedRevision() || (value == null && revision == StateChange.ABSENT)) {
            return revision == change.expectedRevision();
        }
        byte[] bytes = ("key: " + change.key() + "\nrevision: " + (value == null ? StateChange.ABSENT : revision + 1)
                        + "\nwrite: " + UUID.randomUUID() + "\n\n" + (value == null ? "" : value))
                .getBytes(UTF_8);
        return stored.isPresent() ? storage.replace(path, stored.get().version(), bytes) : storage.create(path, bytes);
    }

    private Optional<StateRecord> load(String path) {
        return storage.read(path)
                .map(content -> parse(path, content))
                .filter(record -> record.revision() != StateChange.ABSENT);
    }

    private StateRecord parse(String path, Storage.Content content) {
        String text = new String(content.bytes(), UTF_8);
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt() || !pathOf(head.group(1)).equals(path)) {
            throw new SyncException(
                    ErrorCode.STATE_FORMAT,
                    "The state file " + storage.uri() + "/" + path + " is damaged.",
                    "Restore it from a backup, or delete it to have its list read afresh.");
        }
        return new StateRecord(head.group(1), Long.parseLong(head.group(2)), text.substring(head.end()));
    }

    private static String pathOf(String key) {
        String name = escape(key);
        return FOLDER
                + (name.length() < MAX_NAME ? name : cut(name) + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))
                + ENDING;
    }

    /** Keeps prefixes, and tells keys apart where names ignore case. */
    private static String escape(String key) {
        StringBuilder name = new StringBuilder();
        for (byte b : key.getBytes(UTF_8)) {
            if ((b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == '-' || b == '_') {
                name.append((char) b);
            } else {
                name.append(b == '/' ? "." : "~" + HexFormat.of().toHexDigits(b));
            }
        }
        return name.toString();
    }

    private static String cut(String name) {
        return name.substring(0, Math.min(name.length(), MAX_NAME));
    }
}
