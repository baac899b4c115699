package io.spsync.engine;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import java.util.List;

/**
 * What one site's part of a replication comes to in SharePoint.
 *
 * @param lists those that a run would copy
 * @param failures one for each list that is asked for and cannot be reached
 */
public record SiteReport(Site site, List<SourceList> lists, List<SyncException> failures, List<String> warnings) {}
