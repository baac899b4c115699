package io.spsync.testkit.sync;

import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.Deletes;
import io.spsync.engine.Replication.ListRule;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.sandbox.Site;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replication of one site or one group of sites, built a setting at a time. */
public record Config(Replication replication) {
    public static Config of(Site site) {
        return new Config(Replication.of(site.url()));
    }

    public Config named(String name) {
        return with(
                name, replication.sites(), replication.defaults(), replication.deletes(), replication.reportingViews());
    }

    public Config hardDeletes() {
        return with(
                replication.name(),
                replication.sites(),
                replication.defaults(),
                Deletes.HARD,
                replication.reportingViews());
    }

    public Config withViews() {
        return with(replication.name(), replication.sites(), replication.defaults(), replication.deletes(), true);
    }

    public Config embedding(String model, String... columns) {
        return new Config(replication.with(new EmbeddingRule(model, List.of(columns))));
    }

    public Config defaults(ListSettings defaults) {
        return with(
                replication.name(), replication.sites(), defaults, replication.deletes(), replication.reportingViews());
    }

    /** On lists whose readers see all items. */
    public Config withPermissions() {
        return withPermissions(ListSettings.ReadersSee.ALL);
    }

    public Config withPermissions(ListSettings.@Nullable ReadersSee readersSee) {
        return defaults(ListSettings.builder()
                .permissions(true)
                .readersSee(readersSee)
                .build()
                .over(replication.defaults()));
    }

    public Config withHistory() {
        return defaults(new ListSettings(null, List.of(), List.of(), Map.of(), null, null, true, null)
                .over(replication.defaults()));
    }

    public Config withReportColumns() {
        return defaults(
                ListSettings.builder().localTimes(true).plainText(true).build().over(replication.defaults()));
    }

    public Config excluding(String... columns) {
        return defaults(new ListSettings(null, List.of(), List.of(columns), Map.of(), null, null));
    }

    /** Adds a mask to the defaults. */
    public Config masking(ListSettings.Mask mask, String... columns) {
        return defaults(ListSettings.builder()
                .maskColumns(Stream.of(columns).collect(Collectors.toMap(column -> column, column -> mask)))
                .build()
                .over(replication.defaults()));
    }

    public Config prefix(String prefix) {
        return site(new SiteRule(site().scope(), prefix, site().zone(), site().lists(), site().excludeLists()));
    }

    public Config zone(String zone) {
        return site(
                new SiteRule(site().scope(), site().prefix(), ZoneId.of(zone), site().lists(), site().excludeLists()));
    }

    public Config address(SiteAddress address) {
        return site(new SiteRule(address, site().prefix(), site().zone(), site().lists(), site().excludeLists()));
    }

    /** Copies the group's sites into combined tables. */
    public Config sites(SiteGroup group, String prefix) {
        return site(new SiteRule(group, prefix, site().zone(), site().lists(), site().excludeLists()));
    }

    /** The same, for sites that are named by their addresses. */
    public Config sites(String prefix, Site... sites) {
        return sites(SiteGroup.of(Stream.of(sites).map(Site::url).toArray(String[]::new)), prefix);
    }

    public Config excludingLists(String... words) {
        return site(new SiteRule(site().scope(), site().prefix(), site().zone(), site().lists(), List.of(words)));
    }

    /** Holds new columns, except these. */
    public Config holdingColumns(String... added) {
        return defaults(replication.defaults().toBuilder()
                .newColumns(ListSettings.NewColumns.HOLD)
                .addColumns(List.of(added))
                .build());
    }

    /** Holds new lists, except these. */
    public Config holdingLists(String... added) {
        return withSite(site().withNewLists(Replication.NewLists.HOLD, List.of(added)));
    }

    public Config replacingOnRetype() {
        return defaults(replication.defaults().toBuilder()
                .onRetype(ListSettings.OnRetype.REPLACE)
                .build());
    }

    public Config list(String name) {
        return list(name, ListSettings.NONE);
    }

    public Config list(String name, ListSettings settings) {
        List<ListRule> lists = Stream.concat(site().lists().stream(), Stream.of(new ListRule(name, settings)))
                .toList();
        return site(new SiteRule(site().scope(), site().prefix(), site().zone(), lists, site().excludeLists()));
    }

    private SiteRule site() {
        return replication.sites().get(0);
    }

    /** Keeps the hold of new lists. */
    private Config site(SiteRule rule) {
        return withSite(rule.withNewLists(site().newLists(), site().addLists()));
    }

    private Config withSite(SiteRule rule) {
        return with(
                replication.name(),
                List.of(rule),
                replication.defaults(),
                replication.deletes(),
                replication.reportingViews());
    }

    private Config with(String name, List<SiteRule> sites, ListSettings defaults, Deletes deletes, boolean views) {
        return new Config(new Replication(name, sites, defaults, deletes, views, replication.embedding()));
    }
}
