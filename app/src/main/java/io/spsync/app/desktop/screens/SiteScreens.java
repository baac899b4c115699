package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Job;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.runs.Retirement;
import io.spsync.app.desktop.runs.Task;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Paged;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.output.TextDrift;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogList;
import io.spsync.engine.DriftReport;
import io.spsync.engine.Engine;
import io.spsync.engine.KnownSite;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.StoredCopy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sites of the copy, how they differ from each other, and retiring one. */
public final class SiteScreens {
    private final Replications replications;
    private final Copies copies;
    private final BackgroundChecks<DriftReport> drift;

    /** @param lists null if none of its lists is known */
    public record SiteLine(KnownSite site, @Nullable ListGroup lists) {
        /** Empty while runs read it. */
        public String absence() {
            return switch (site.state()) {
                case ACTIVE -> "";
                case DELETED -> "Deleted in SharePoint";
                case ARCHIVED -> "Archived";
                case REFUSED -> "Access refused";
                case REMOVED -> "No longer copied";
                case RETIRED -> "Retired";
            };
        }

        public boolean isRetired() {
            return site.state() == KnownSite.State.RETIRED;
        }

        /** A site that is gone comes after the failing ones, since its rows still count in reports. */
        private int rank() {
            return switch (site.state()) {
                case REFUSED -> 0;
                case ACTIVE -> lists != null && lists.worst().state().compareTo(ListLine.State.COPIED) < 0 ? 0 : 2;
                case DELETED, ARCHIVED -> 1;
                case REMOVED, RETIRED -> 3;
            };
        }

        private String words() {
            return String.join(
                    " ",
                    site.url(),
                    site.title(),
                    absence(),
                    lists == null ? "" : lists.worst().state().label());
        }
    }

    public record Sites(Paged<SiteLine> paged, boolean comparable) {}

    /** @param removes whether the rows go for good */
    public record Retiring(KnownSite site, List<ListName> lists, boolean removes) {
        public List<String> sites() {
            return lists.stream().map(ListName::siteUrl).distinct().toList();
        }

        public List<String> tables() {
            return lists.stream()
                    .map(list -> String.valueOf(list.table()))
                    .distinct()
                    .toList();
        }
    }

    /** @param paged each difference, with the sites that have it */
    public record Drift(
            ReplicationStatus status,
            BackgroundChecks.Answer<DriftReport> answer,
            Paged<List<DriftReport.Difference>> paged) {}

    public SiteScreens(Replications replications) {
        this.replications = replications;
        this.copies = new Copies(replications);
        this.drift = new BackgroundChecks<>(replications);
    }

    public void addTo(Routes routes) {
        routes.get(
                "copied-sites",
                request -> Response.page(
                        "replication/sites",
                        copies.look(
                                request,
                                (open, status) -> new Sites(
                                        Paged.of(lines(open.stored(), status), SiteLine::words, request),
                                        open.replication().hasGroups()))));
        routes.get(
                "retire",
                request -> Response.page(
                        "replication/retire",
                        copies.look(request, (open, status) -> retiring(open, request.text("site")))));
        routes.post(
                "retire",
                request -> RunScreens.submit(
                        replications, request, Job.of(Task.RETIRE, Retirement.retire(request.text("site")))));
        routes.post(
                "reinstate",
                request -> RunScreens.submit(
                        replications,
                        request,
                        Job.of(Task.REINSTATE, Retirement.reinstate(request.text("site"))),
                        Job.of(Task.RUN)));
        routes.get("drift", this::drift);
        drift.addTo(
                routes,
                "compare",
                "drift",
                (config, request) -> replications.host().open(config).read(Listener.NONE, Engine::drift));
    }

    private Response drift(PageRequest request) {
        ReplicationStatus status = replications.worker(request.text("id")).status();
        BackgroundChecks.Answer<DriftReport> answer = drift.answer(status.saved());
        List<List<DriftReport.Difference>> all = Stream.ofNullable(answer.value())
                .flatMap(report -> report.entries().stream())
                .flatMap(entry -> TextDrift.alike(entry).stream())
                .toList();
        return Response.page(
                "replication/drift", new Drift(status, answer, Paged.of(all, SiteScreens::words, request)));
    }

    private static String words(List<DriftReport.Difference> alike) {
        DriftReport.Difference first = alike.get(0);
        return Stream.concat(
                        Stream.of(first.list(), first.table(), TextDrift.sentence(first)),
                        alike.stream().map(DriftReport.Difference::siteUrl))
                .collect(Collectors.joining(" "));
    }

    private static List<SiteLine> lines(StoredCopy copy, ReplicationStatus status) {
        Catalog catalog = copy.catalog();
        Map<UUID, List<CatalogList>> lists =
                catalog.lists().stream().collect(Collectors.groupingBy(CatalogList::siteKey));
        return catalog.sites().stream()
                .map(site -> {
                    // By key, since a new site may have the address of one that is gone.
                    List<ListLine> own =
                            ListLine.all(lists.getOrDefault(site.key(), List.of()), Map.of(), status.trouble()).stream()
                                    .filter(line ->
                                            line.site().equals(site.site().url()))
                                    .toList();
                    return new SiteLine(site.site(), own.isEmpty() ? null : new ListGroup(own));
                })
                .sorted(Comparator.comparingInt(SiteLine::rank))
                .toList();
    }

    private static Retiring retiring(OpenCopy open, String id) {
        KnownSite site = open.stored().catalog().sites().stream()
                .map(Catalog.Site::site)
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new SyncException(
                        ErrorCode.NOT_FOUND, "The copy has no such site.", "Choose one on the page Sites."));
        return new Retiring(
                site,
                open.stored().listsOf(id),
                open.stored().retiresForGood(open.replication().deletes()));
    }
}
