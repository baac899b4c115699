package io.spsync.app.doctor;

import io.spsync.app.config.Config;
import io.spsync.app.grants.AccessRequest;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.Discovery;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.SiteReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tries each kind of read that a run makes of one site. */
final class SiteChecks {
    private final Config config;
    private final String file;
    private final Replication.SiteRule rule;
    private final Source source;
    private final Consumer<Finding> report;
    private boolean wholeSite;

    SiteChecks(Config config, String file, Replication.SiteRule rule, Source source, Consumer<Finding> report) {
        this.config = config;
        this.file = file;
        this.rule = rule;
        this.source = source;
        this.report = report;
    }

    void run(Engine engine, Discovery plans) {
        try {
            SiteReport found = engine.site(rule);
            report.accept(Finding.ok("Found the site " + found.site().url() + "."));
            checkSite(found);
            found.failures().forEach(this::fail);
            found.lists().forEach(list -> checkList(list, plans));
        } catch (SyncException failure) {
            fail(failure);
        }
    }

    private void checkSite(SiteReport found) {
        Site site = found.site();
        found.warnings().forEach(warning -> report.accept(Finding.advice(warning)));
        wholeSite = source.people(site).isPresent();
        if (found.lists().isEmpty()) {
            return;
        }
        report.accept(
                source.lists(site).isEmpty()
                        ? Finding.advice(
                                "The site does not show its lists, as under a grant on single lists.",
                                "Name each list by id, so that a new title does not lose it.")
                        : Finding.ok("Listed the site's lists."));
        report.accept(
                wholeSite
                        ? Finding.ok("Read the site's people.")
                        : Finding.advice(
                                "The site's people cannot be read, so they are known only by what items say of them.",
                                "Read access to the whole site (Sites.Selected) would resolve them all."));
    }

    private void checkList(SourceList list, Discovery plans) {
        try {
            for (Discovery.ListPlan plan : plans.lists()) {
                if (plan.list()
                        .equals(new ListName(
                                list.site().url(), list.title(), plan.list().table()))) {
                    if (plan.failure() != null) {
                        throw plan.failure();
                    }
                    List<SourceColumn> copied =
                            plan.copied().stream().map(Discovery.Copied::source).toList();
                    new ListChecks(list, rule.zone(), copied, source, report).run(wholeSite);
                    return;
                }
            }
            throw new SyncException(
                    ErrorCode.SOURCE_UNAVAILABLE,
                    "SharePoint's answers on list '" + list.title() + "' on "
                            + list.site().url() + " differed between two tries.",
                    "Run again.");
        } catch (SyncException failure) {
            fail(failure);
        }
    }

    private void fail(SyncException failure) {
        boolean access =
                failure.code() == ErrorCode.ACCESS_DENIED || (failure.code() == ErrorCode.NOT_FOUND && !wholeSite);
        report.accept(Finding.failed(failure, access ? commands() : List.of()));
    }

    private List<String> commands() {
        List<String> lines = new ArrayList<>();
        if (config.identity().get().isPerson()) {
            lines.add("SPSync sees what you see. Ask the site's owner for access, or change account: spsync login "
                    + file);
            return lines;
        }
        lines.add("For the admin's page, with consent and grants on single lists: spsync grants " + file);
        // Whoever names a site by id has chosen the narrower grant.
        if (rule.address() instanceof SiteAddress.Url) {
            AccessRequest.siteCommand(config, rule)
                    .ifPresent(command -> lines.addAll(List.of(
                            "With Sites.Selected consented, an admin grants this site in PowerShell:", command)));
        }
        return lines;
    }
}
