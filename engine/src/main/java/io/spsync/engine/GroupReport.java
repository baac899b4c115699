package io.spsync.engine;

import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;

/**
 * What an entry of many sites comes to in SharePoint.
 *
 * @param sites all that it has or had
 * @param reports of those that could be read
 * @param failed what could not be, each as a run would name it
 * @param reasons why each of those could not
 */
public record GroupReport(
        List<KnownSite> sites,
        List<SiteReport> reports,
        List<ListName> failed,
        List<String> warnings,
        Map<ListName, SyncException> reasons) {}
