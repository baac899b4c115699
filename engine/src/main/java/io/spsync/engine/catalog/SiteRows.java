package io.spsync.engine.catalog;

import static io.spsync.engine.schema.CatalogTables.SITES;

import io.spsync.core.destination.Row;
import io.spsync.engine.Catalog;
import io.spsync.engine.KnownSite;
import io.spsync.engine.naming.Uuids;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The stored form of {@code sp_sites}. */
public final class SiteRows {
    private SiteRows() {}

    /** Two replications may find one site in different states, so each has a row for it. */
    public static UUID key(String replication, String siteId) {
        return Uuids.of(replication + "/" + siteId);
    }

    static Row of(String replication, Catalog.Site entry) {
        KnownSite site = entry.site();
        return Row.of(
                entry.key(),
                Cells.of(replication),
                Cells.of(site.id()),
                Cells.of(site.url()),
                Cells.of(site.title()),
                Cells.of(site.state()),
                entry.zone() == null ? null : entry.zone().getId(),
                site.lastSeen(),
                ColumnRows.json(entry.heldLists()));
    }

    static Catalog.Site read(Row row) {
        Cells cells = new Cells(SITES, row);
        return new Catalog.Site(
                row.require(0, UUID.class),
                new KnownSite(
                        cells.text("site_id"),
                        cells.text("url"),
                        cells.text("title"),
                        cells.word("state", KnownSite.State.class).orElse(KnownSite.State.ACTIVE),
                        cells.get("last_seen_at", Instant.class)),
                zone(cells.text("time_zone")),
                ColumnRows.texts(cells.text("held_lists")));
    }

    private static @Nullable ZoneId zone(String id) {
        try {
            return id.isEmpty() ? null : ZoneId.of(id);
        } catch (DateTimeException unknownToThisJava) {
            return null;
        }
    }
}
