package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.dbt.DbtExport;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.desktop.wizard.Kind;
import io.spsync.app.powerbi.PowerBiExport;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.spreadsheet.Spreadsheet;
import io.spsync.core.SyncException;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** "Use this copy": where it is, and its downloads. */
public final class UseScreens {
    private final Replications replications;
    private final Copies copies;
    private final Map<String, Remarks> remarks = new ConcurrentHashMap<>();

    /** @param problem why nothing can be downloaded */
    public record Offer(
            String location,
            List<ModelTable> tables,
            List<String> warnings,
            @Nullable Problem problem) {}

    /** What the last download has to say, which a file cannot show. */
    public record Remarks(
            String revision,
            List<String> warnings,
            @Nullable Problem problem) {
        static final Remarks NONE = new Remarks("", List.of(), null);
    }

    public record Latest(ReplicationStatus status, Remarks remarks) {}

    public record Use(Copies.Seen<Offer> seen, Remarks remarks) {
        public Kind kind() {
            return Kind.in(seen.status().saved().settings());
        }

        public boolean hasPowerBi() {
            return PowerBiExport.supports(kind().name());
        }

        public boolean hasDbt() {
            return DbtExport.supports(kind().name());
        }
    }

    public UseScreens(Replications replications) {
        this.replications = replications;
        this.copies = new Copies(replications);
    }

    public void addTo(Routes routes) {
        routes.get("use", request -> {
            Copies.Seen<Offer> seen = copies.look(request, (open, status) -> offer(open));
            Remarks last = remarksOf(seen.status().saved());
            if (last.problem() != null) {
                remarks.remove(seen.status().saved().id());
            }
            return Response.page("replication/use", new Use(seen, last));
        });
        routes.get("download-remarks", request -> {
            ReplicationStatus status = replications.worker(request.text("id")).status();
            return Response.page("replication/latestDownload", new Latest(status, remarksOf(status.saved())));
        });
        add(routes, "excel", this::workbook);
        add(routes, "power-bi", (config, request) -> Download.powerBi(request.text("id"), replications.host(), config));
        add(routes, "dbt", (config, request) -> Download.dbt(replications.host(), config));
    }

    private void add(Routes routes, String page, BiFunction<Config, PageRequest, Download> make) {
        routes.get(page, request -> {
            SavedReplication saved = replications.worker(request.text("id")).saved();
            try {
                Download download = make.apply(copies.config(saved), request);
                remarks.put(saved.id(), new Remarks(saved.revision(), download.warnings(), null));
                return download.response();
            } catch (SyncException failure) {
                remarks.put(saved.id(), new Remarks(saved.revision(), List.of(), Problem.of(failure)));
                return Response.redirect("use?id=" + saved.id());
            }
        });
    }

    private Download workbook(Config config, PageRequest request) {
        String table = request.text("table");
        return copies.open(
                config,
                open -> Download.workbook(
                        table.isEmpty() ? request.text("id") : table,
                        new Spreadsheet(open.destination(), open.model(), table.isEmpty() ? null : table)));
    }

    private Remarks remarksOf(SavedReplication saved) {
        Remarks last = remarks.getOrDefault(saved.id(), Remarks.NONE);
        return last.revision().equals(saved.revision()) ? last : Remarks.NONE;
    }

    private static Offer offer(OpenCopy open) {
        String location = open.destination().location();
        if (!open.stored().exists()) {
            return new Offer(location, List.of(), List.of(), null);
        }
        try {
            CopyModel model = open.model();
            return new Offer(
                    location,
                    model.tables().stream()
                            .filter(table -> table.role() == ModelTable.Role.ITEMS)
                            .toList(),
                    model.warnings(),
                    null);
        } catch (SyncException unfit) {
            return new Offer(location, List.of(), List.of(), Problem.of(unfit));
        }
    }
}
