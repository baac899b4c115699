package io.spsync.engine.catalog;

import io.spsync.engine.CatalogList;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** Gives the catalog the entry of a list that the run did not read, from the list's state and its last entry. */
public record UnreadEntry(CatalogWriter writer) {
    public void store(int sourceId, ListState list, CatalogList.State state) {
        Optional<CatalogList> stored = writer.stored(sourceId);
        ListIdentity identity = list.identity();
        boolean removed = state == CatalogList.State.REMOVED;
        Instant changed = writer.moment(list.times().last(Check.CHANGED));
        Optional<Long> counted =
                stored.filter(row -> Objects.equals(row.lastChanged(), changed)).map(CatalogList::rows);
        CatalogList row = new CatalogList(
                sourceId,
                SiteRows.key(writer.copy().replication(), identity.siteId()),
                identity.siteUrl(),
                stored.map(CatalogList::siteTitle).orElse(""),
                UUID.fromString(identity.listId()),
                identity.name(),
                identity.title(),
                removed ? "" : stored.map(CatalogList::description).orElse(""),
                identity.listUrl(),
                list.mapping().table(),
                stored.map(CatalogList::view).orElse(null),
                list.listName().combined(),
                stored.map(CatalogList::library).orElse(false),
                state,
                writer.moment(list.lastCurrent()),
                changed,
                counted.or(new ItemTable(writer.copy().destination(), list.mapping())::countLive)
                        .orElse(null));
        if (removed) {
            writer.put(row, list.mapping(), List.of());
        } else {
            writer.putUnread(row, list.mapping());
        }
    }
}
