package io.spsync.engine.select;

import io.spsync.engine.GroupReport;
import io.spsync.engine.KnownSite;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.SiteReport;
import io.spsync.engine.state.GroupMember;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one entry of the config has come to.
 *
 * @param sites those that could be read
 * @param failures of the sites that could not
 * @param changed the members whose records are to be stored
 */
public record EntrySites(
        SiteRule rule,
        List<SiteLists> sites,
        List<ListSelection.Failed> failures,
        List<KnownSite> known,
        List<GroupMember> changed,
        List<String> warnings) {

    public static SiteReport report(SiteLists site) {
        return new SiteReport(
                site.site(),
                site.selectedLists().stream().map(SelectedList::list).toList(),
                site.failed().stream().map(ListSelection.Failed::failure).toList(),
                site.warnings());
    }

    public GroupReport report() {
        List<ListSelection.Failed> failed = Stream.concat(
                        failures.stream(), sites.stream().flatMap(site -> site.failed().stream()))
                .toList();
        return new GroupReport(
                known,
                sites.stream().map(EntrySites::report).toList(),
                failed.stream().map(ListSelection::name).toList(),
                warnings,
                failed.stream()
                        .collect(Collectors.toMap(
                                ListSelection::name, ListSelection.Failed::failure, (first, next) -> first)));
    }
}
