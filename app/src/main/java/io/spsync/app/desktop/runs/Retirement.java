package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;
import java.util.List;

/** Retires a site of the copy, or brings it back. It asks nothing of SharePoint. */
public record Retirement(String site, boolean undo) implements JobAction {
    public static Retirement retire(String site) {
        return new Retirement(site, false);
    }

    public static Retirement reinstate(String site) {
        return new Retirement(site, true);
    }

    @Override
    public void perform(Host host, Config config, Activity activity) {
        Replication replication = config.replication();
        try (OpenCopy open = host.open(config).writeCopy()) {
            StoredCopy copy = open.stored();
            List<ListName> lists = copy.listsOf(site);
            String sites = lists.isEmpty()
                    ? "the site"
                    : Alike.some(
                            lists.stream().map(ListName::siteUrl).distinct().toList());
            activity.planned(lists);
            if (undo) {
                copy.reinstate(site);
                activity.noted(null, "Runs copy " + sites + " again.");
            } else {
                String rows = Formats.count(copy.retire(site, replication.deletes()), "row");
                activity.noted(
                        null,
                        (copy.retiresForGood(replication.deletes()) ? "Removed " + rows : "Marked " + rows + " deleted")
                                + ". Runs now leave " + sites + " alone.");
            }
            lists.forEach(list -> activity.finished(list, null));
        }
    }
}
