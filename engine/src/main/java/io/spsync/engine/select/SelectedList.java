package io.spsync.engine.select;

import io.spsync.core.source.Grant;
import io.spsync.core.source.SourceList;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.SiteOrigin;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A list to copy, with the settings in force for it.
 *
 * @param selector the config's word for it; empty if it was not named
 * @param own the settings written for this very list, without the defaults
 * @param listTitles of the site's lists, as far as they can be seen, to name what a lookup points at
 */
public record SelectedList(
        String replication,
        SourceList list,
        SiteOrigin origin,
        String selector,
        String tableStem,
        @Nullable ZoneId zone,
        ListSettings settings,
        ListSettings own,
        boolean hardDeletes,
        boolean reportingViews,
        @Nullable EmbeddingRule embedding,
        Map<UUID, String> listTitles) {
    public ListKey key() {
        return ListKey.of(replication, origin.siteId(), list.id().toString());
    }

    /** The {@link ListIdentity#scope} of its state. */
    public String scope() {
        return MatchedWords.scope(origin.siteId(), list.id().toString());
    }

    /** Whether it shares its tables with the lists of its group's other sites that have the same {@link #tableStem}. */
    public boolean combined() {
        return origin.inGroup();
    }

    /** Who holds the names of its tables: the list itself, or its combined table. */
    public String owner() {
        return combined() ? SharedSchema.key(replication, tableStem) : key().path();
    }

    public boolean permissions() {
        return Objects.equals(settings.permissions(), true);
    }

    /** Whether readers see more than their own items. Graph never tells, so only the config can. */
    public boolean readersSeeAll() {
        return settings.readersSee() == ListSettings.ReadersSee.ALL;
    }

    /** What reading one item's permissions costs. Where readers see all, its approval is asked for too. */
    public int permissionUnits() {
        return Grant.UNITS_AN_ITEM + (readersSeeAll() ? 1 : 0);
    }

    public boolean history() {
        return Objects.equals(settings.history(), true);
    }

    public String zoneId() {
        return zone == null ? "" : zone.getId();
    }

    public ListName named(@Nullable String table) {
        return new ListName(list.site().url(), list.title(), table, combined());
    }

    public String subject() {
        return "list '" + list.title() + "' on " + list.site().url();
    }
}
