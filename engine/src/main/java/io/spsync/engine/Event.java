package io.spsync.engine;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to the copy: a row of {@code sp_sync_events}. It holds names, and never a value or a secret.
 *
 * @param siteUrl null, like the list and the table, for an event of the whole replication
 * @param list the list's title
 * @param column the internal name of the SharePoint column
 * @param rows how many rows it concerned, where that is known
 * @param detail what happened, in a sentence or two
 */
public record Event(
        UUID id,
        Instant at,
        Kind kind,
        String replication,
        @Nullable String siteUrl,
        @Nullable String list,
        @Nullable String table,
        @Nullable String column,
        @Nullable Long rows,
        String detail,
        Actor by) {

    /** Its {@link #word} is stored in users' destinations, so never rename or remove one. */
    public enum Kind {
        RECORD_STARTED,
        SETTINGS_CHANGED,
        IDENTITY_CHANGED,
        COLUMN_ADDED,
        COLUMN_FORKED,
        COLUMN_REPLACED,
        COLUMN_REMOVED,
        COLUMN_EXCLUDED,
        COLUMN_MASKED,
        COLUMN_UNMASKED,
        COLUMN_HELD,
        LIST_HELD,
        MASS_DELETE_ALLOWED,
        PURGE,
        ERASURE,
        FULL_REFRESH,
        REPAIR,
        RESET,
        RETIRE,
        REINSTATE,
        ADOPT,
        MIGRATE;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Empty for a kind that a newer release wrote. */
        public static Optional<Kind> of(String word) {
            return Stream.of(values()).filter(kind -> kind.word().equals(word)).findAny();
        }
    }

    /**
     * Who ran the command.
     *
     * @param account of the operating system
     * @param signIn the identity that SharePoint knows; null for a command that does not sign in
     */
    public record Actor(
            String account, String host, @Nullable String signIn) {}

    public Event of(ListName name) {
        return new Event(
                id, at, kind, replication, name.siteUrl(), name.title(), name.table(), column, rows, detail, by);
    }

    public Event withColumn(@Nullable String internalName) {
        return new Event(id, at, kind, replication, siteUrl, list, table, internalName, rows, detail, by);
    }

    public Event withRows(long count) {
        return new Event(id, at, kind, replication, siteUrl, list, table, column, count, detail, by);
    }

    public Event withId(UUID newId) {
        return new Event(newId, at, kind, replication, siteUrl, list, table, column, rows, detail, by);
    }
}
