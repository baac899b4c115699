package io.spsync.engine;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a replication's copy holds, as of its last run.
 *
 * @param sites by address
 * @param lists by table, and then by source id
 * @param tables each list's own and then its child tables. A combined table comes once, with the columns of all its lists.
 */
public record Catalog(List<Site> sites, List<CatalogList> lists, List<CatalogTable> tables) {
    /**
     * @param key what its lists refer to it by
     * @param zone the config's {@code time_zone} for it
     * @param heldLists the internal names of the lists that {@code new_lists: hold} keeps out
     */
    public record Site(UUID key, KnownSite site, @Nullable ZoneId zone, List<String> heldLists) {}

    public Optional<CatalogTable> table(String name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }
}
