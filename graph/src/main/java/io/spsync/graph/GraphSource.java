package io.spsync.graph;

import io.spsync.core.Credential;
import io.spsync.core.Timekeeper;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Grant;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.ListedSite;
import io.spsync.core.source.Person;
import io.spsync.core.source.PublishedItems;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Usage;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import io.spsync.graph.items.GraphListReader;
import io.spsync.graph.items.Publications;
import io.spsync.graph.items.SiteSettings;
import io.spsync.graph.permissions.PermissionReader;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tenant, read through Microsoft Graph. One object serves all of a process's lists, so that they share a pacer. */
public final class GraphSource implements Source {
    private final GraphClient client;
    private final Credential credential;
    private final Lists lists;
    private final SiteSettings siteSettings;
    private final Timekeeper time;
    private final @Nullable GraphTap tap;

    public GraphSource(GraphSettings settings, Credential credential) {
        this(settings, credential, null);
    }

    public GraphSource(GraphSettings settings, Credential credential, @Nullable GraphTap tap) {
        this.tap = tap;
        this.client = new GraphClient(
                settings.baseUrl(),
                settings.maxUnitsPerMinute(),
                settings.deadline(),
                settings.time(),
                credential,
                tap);
        this.credential = credential;
        this.time = settings.time();
        this.siteSettings = new SiteSettings(client, time);
        // A recording takes each list's columns from a reply of their own.
        this.lists = new Lists(client, tap == null);
    }

    @Override
    public Optional<ZoneId> timeZone(Site site, @Nullable ZoneId known) {
        return siteSettings.timeZone(site, known);
    }

    @Override
    public String identity() {
        return credential.identity();
    }

    @Override
    public Site site(SiteAddress address) {
        return aboutAccess("the site " + PastedUrl.shown(address.text()), () -> new Sites(client).resolve(address));
    }

    @Override
    public Optional<List<Site>> searchSites(String words) {
        return GraphFailure.about(
                "the search for sites", () -> GraphFailure.unlessRefused(() -> new Sites(client).search(words)));
    }

    @Override
    public List<ListedSite> allSites(Predicate<Site> wanted) {
        return GraphFailure.about("the tenant's sites", () -> new SiteListing(client).all(wanted));
    }

    @Override
    public List<Site> subsites(Site site) {
        return GraphFailure.about("the subsites of " + site.url(), () -> new SiteListing(client).subsites(site));
    }

    @Override
    public boolean isArchived(String siteId) {
        return GraphFailure.about("the site " + siteId, () -> new SiteListing(client).isArchived(siteId));
    }

    @Override
    public List<SourceList> lists(Site site) {
        String subject = "the lists of " + site.url();
        List<SourceList> all = GraphFailure.about(subject, () -> lists.all(site));
        if (all.isEmpty()) {
            requirePermission(subject);
        }
        return all;
    }

    @Override
    public Optional<SourceList> list(Site site, String idOrTitle) {
        return aboutAccess("list '" + idOrTitle + "' on " + site.url(), () -> lists.one(site, idOrTitle));
    }

    @Override
    public List<SourceColumn> columns(SourceList list, Map<UUID, ColumnType> inferred, boolean recheck) {
        return GraphFailure.about(
                GraphListReader.subject(list), () -> new Columns(client, list).read(inferred, recheck));
    }

    @Override
    public Optional<List<SourceColumn>> listedColumns(SourceList list, Map<UUID, ColumnType> inferred) {
        return lists.columnsOf(list).flatMap(nodes -> new Columns(client, list).ofListing(nodes, inferred));
    }

    @Override
    public Optional<Map<Integer, Person>> people(Site site) {
        return GraphFailure.about(
                "the people of " + site.url(),
                () -> lists.userListPath(site).flatMap(path -> UserList.read(client, path, site.collectionId())));
    }

    @Override
    public Map<Integer, List<Grant>> grants(SourceList list, List<Integer> ids, Consumer<String> warnings) {
        return GraphFailure.about(
                "the permissions of " + GraphListReader.subject(list),
                () -> PermissionReader.read(client, list, ids, time.now(), warnings));
    }

    @Override
    public PublishedItems published(SourceList list, List<Integer> ids, boolean moderated) {
        return GraphFailure.about(
                "the approval of items in " + GraphListReader.subject(list),
                () -> Publications.read(client, list, ids, moderated));
    }

    @Override
    public ListReader open(ReadPlan plan, Consumer<String> warnings) {
        if (tap != null) {
            tap.opened(plan);
        }
        return new GraphListReader(client, siteSettings, plan, warnings);
    }

    /**
     * Sends a GET only so that the tap sees its reply, whatever that is.
     *
     * @param target starts with the version, such as {@code /beta}
     */
    public void probe(String target) {
        try {
            client.get(
                    client.target("").replaceFirst("/v1\\.0$", "") + target, GraphClient.ITEM_UNITS, GraphJson::tree);
        } catch (GraphFailure seenByTap) {
            // A refusal is a reply like any other here.
        }
    }

    @Override
    public Usage usage() {
        return client.usage();
    }

    @Override
    public Duration clockError() {
        return client.clockError();
    }

    @Override
    public void close() {
        client.close();
    }

    private <T> T aboutAccess(String subject, Supplier<T> requests) {
        try {
            return requests.get();
        } catch (GraphFailure failure) {
            if (failure.kind() == GraphFailure.Kind.DENIED) {
                requirePermission(subject);
            }
            throw failure.explain(subject);
        }
    }

    private void requirePermission(String subject) {
        TokenPermissions.lacking(credential.token(), subject).ifPresent(failure -> {
            throw failure;
        });
    }
}
