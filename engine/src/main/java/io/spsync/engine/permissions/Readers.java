package io.spsync.engine.permissions;

import io.spsync.core.destination.Row;
import io.spsync.core.source.Grant;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceList;
import io.spsync.engine.rows.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Who may read one item.
 *
 * @param grants null when SharePoint would not say
 */
public record Readers(int id, @Nullable List<Grant> grants) {
    /** After this long an item's permissions are read again. */
    public static final Duration REFRESH_AFTER = Duration.ofHours(12);

    /** After this long they are withdrawn. */
    public static final Duration LAPSE_AFTER = Duration.ofHours(24);

    public static List<Readers> read(Source source, SourceList list, List<Integer> ids, Consumer<String> warnings) {
        Map<Integer, List<Grant>> found = source.grants(list, ids, warnings);
        return ids.stream().map(id -> new Readers(id, found.get(id))).toList();
    }

    public boolean isNobody() {
        return grants == null || grants.isEmpty();
    }

    /** The value of {@code permitted_groups}. */
    @Nullable
    List<String> groups() {
        return grants == null || grants.isEmpty()
                ? null
                : grants.stream()
                        .map(grant -> Texts.clean(grant.principal()))
                        .distinct()
                        .toList();
    }

    /** Nobody is a row too, with no principal, since the rows also record when the item was asked about. */
    List<Row> rows(Instant readAt) {
        if (grants == null || grants.isEmpty()) {
            return List.of(Row.of((long) id, 0L, null, null, grants == null ? "unreadable" : "none", readAt));
        }
        List<Row> rows = new ArrayList<>();
        for (Grant grant : grants) {
            String name = grant.name();
            rows.add(Row.of(
                    (long) id,
                    (long) rows.size(),
                    Texts.clean(grant.principal()),
                    name == null ? null : Texts.clean(name),
                    grant.level().name().toLowerCase(Locale.ROOT),
                    readAt));
        }
        return rows;
    }
}
