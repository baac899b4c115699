package io.spsync.engine;

import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.SiteScope;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to copy.
 *
 * @param name identifies this replication among others in the same destination
 * @param defaults settings for every list, where its own say nothing
 * @param origin where the settings come from, such as a file's path. A run from another origin than the last erases
 *     nothing unless it is confirmed. Null turns that check off.
 * @param purgeDeletedAfter how long a row stays once it is marked deleted, in whole days; null for ever
 */
public record Replication(
        String name,
        List<SiteRule> sites,
        ListSettings defaults,
        Deletes deletes,
        boolean reportingViews,
        @Nullable EmbeddingRule embedding,
        @Nullable String origin,
        @Nullable Duration purgeDeletedAfter) {
    public Replication {
        if (purgeDeletedAfter != null
                && (purgeDeletedAfter.toDays() < 1
                        || !purgeDeletedAfter.equals(Duration.ofDays(purgeDeletedAfter.toDays())))) {
            throw new IllegalArgumentException("Deleted rows are kept for a whole number of days, and at least one");
        }
    }

    public Replication(
            String name,
            List<SiteRule> sites,
            ListSettings defaults,
            Deletes deletes,
            boolean reportingViews,
            @Nullable EmbeddingRule embedding,
            @Nullable String origin) {
        this(name, sites, defaults, deletes, reportingViews, embedding, origin, null);
    }

    public Replication purgingDeletedAfter(@Nullable Duration period) {
        return new Replication(name, sites, defaults, deletes, reportingViews, embedding, origin, period);
    }

    public Replication(
            String name,
            List<SiteRule> sites,
            ListSettings defaults,
            Deletes deletes,
            boolean reportingViews,
            @Nullable EmbeddingRule embedding) {
        this(name, sites, defaults, deletes, reportingViews, embedding, null);
    }

    public Replication from(@Nullable String newOrigin) {
        return new Replication(name, sites, defaults, deletes, reportingViews, embedding, newOrigin, purgeDeletedAfter);
    }

    public Replication(
            String name, List<SiteRule> sites, ListSettings defaults, Deletes deletes, boolean reportingViews) {
        this(name, sites, defaults, deletes, reportingViews, null);
    }

    public Replication with(@Nullable EmbeddingRule rule) {
        return new Replication(name, sites, defaults, deletes, reportingViews, rule, origin, purgeDeletedAfter);
    }

    public Replication(String name, List<SiteRule> sites, ListSettings defaults, Deletes deletes) {
        this(name, sites, defaults, deletes, false);
    }

    Replication with(Deletes newDeletes) {
        return new Replication(name, sites, defaults, newDeletes, reportingViews, embedding, origin, purgeDeletedAfter);
    }

    /** The defaults, and each list's own settings. */
    public Stream<ListSettings> allSettings() {
        return Stream.concat(
                Stream.of(defaults),
                sites.stream().flatMap(site -> site.lists().stream()).map(ListRule::settings));
    }

    public boolean copiesPermissions() {
        return allSettings().anyMatch(settings -> Objects.equals(settings.permissions(), true));
    }

    public enum Deletes {
        SOFT,
        HARD
    }

    /** Every ordinary list of each site, with soft deletes. */
    public static Replication of(String... siteUrls) {
        return new Replication(
                "default", Arrays.stream(siteUrls).map(SiteRule::of).toList(), ListSettings.NONE, Deletes.SOFT);
    }

    public boolean holdsNewLists() {
        return sites.stream().anyMatch(SiteRule::holdsNewLists);
    }

    public enum NewLists {
        COPY,
        HOLD
    }

    public boolean hasGroups() {
        return sites.stream().anyMatch(site -> site.group() != null);
    }

    /**
     * One entry of the config's sites.
     *
     * @param scope a {@link SiteAddress}, or a {@link SiteGroup} whose sites share their tables
     * @param prefix of the tables. A group must have one; a single site's is taken from its URL when null.
     * @param lists when empty: the list that the address points into, or else every ordinary list
     * @param newLists what becomes of a list that appears after the first run, if every ordinary list is copied
     * @param addLists the held lists to copy, by internal name, title or id
     */
    public record SiteRule(
            SiteScope scope,
            @Nullable String prefix,
            @Nullable ZoneId zone,
            List<ListRule> lists,
            List<String> excludeLists,
            @Nullable NewLists newLists,
            List<String> addLists) {
        public SiteRule(
                SiteScope scope,
                @Nullable String prefix,
                @Nullable ZoneId zone,
                List<ListRule> lists,
                List<String> excludeLists) {
            this(scope, prefix, zone, lists, excludeLists, null, List.of());
        }

        public SiteRule withNewLists(@Nullable NewLists rule, List<String> added) {
            return new SiteRule(scope, prefix, zone, lists, excludeLists, rule, added);
        }

        public boolean holdsNewLists() {
            return newLists == NewLists.HOLD && lists.isEmpty();
        }

        public SiteRule {
            if (scope instanceof SiteGroup && (prefix == null || prefix.isBlank())) {
                throw new IllegalArgumentException("A group of sites needs a prefix");
            }
        }

        public static SiteRule of(String url) {
            return new SiteRule(new SiteAddress.Url(url), null, null, List.of(), List.of());
        }

        /** The named lists of every site of the group, or all ordinary ones if none is named. */
        public static SiteRule of(SiteGroup group, String prefix, String... lists) {
            List<ListRule> rules = Stream.of(lists)
                    .map(name -> new ListRule(name, ListSettings.NONE))
                    .toList();
            return new SiteRule(group, prefix, null, rules, List.of());
        }

        /** Throws for a group. */
        public SiteAddress address() {
            if (scope instanceof SiteAddress address) {
                return address;
            }
            throw new IllegalStateException("A group of sites has no single address");
        }

        /** Null for an entry of one site. */
        public @Nullable SiteGroup group() {
            return scope instanceof SiteGroup group ? group : null;
        }

        /** How messages name the entry. */
        public String shown() {
            if (!(scope instanceof SiteGroup group)) {
                return address().shown().replaceFirst("/$", "");
            }
            return group.listsTenant() && group.match().size() == 1
                    ? group.match().get(0)
                    : "the sites with the prefix " + prefix;
        }
    }

    /** @param name a list's internal name, title or id */
    public record ListRule(String name, ListSettings settings) {}
}
