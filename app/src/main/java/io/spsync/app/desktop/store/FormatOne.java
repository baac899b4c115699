package io.spsync.app.desktop.store;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A replication as format 1 stored it: the wizard's answers, with an empty text for one that was not given. */
record FormatOne(
        int format,
        String id,
        String title,
        Part signIn,
        List<ChosenSite> sites,
        Part destination,
        boolean views,
        String schedule) {
    /** @param secrets the variable that stands for each secret, by config key */
    record Part(String kind, Map<String, String> values, Map<String, String> secrets) {
        Settings section(String kindKey) {
            Settings section = Settings.NONE.with(kindKey, kind);
            for (Map.Entry<String, String> value : values.entrySet()) {
                section = section.with(value.getKey(), value.getValue());
            }
            for (Map.Entry<String, String> secret : secrets.entrySet()) {
                section = section.withVariable(secret.getKey(), secret.getValue());
            }
            return section;
        }
    }

    record ChosenSite(String address, String title, String prefix, String zone, List<ChosenList> lists) {
        SiteEntry entry() {
            return SiteEntry.at(address)
                    .with("prefix", prefix)
                    .with("time_zone", zone)
                    .withLists(lists.stream()
                            .map(list -> ListEntry.named(list.name()).withExcluded(list.excludeColumns()))
                            .toList());
        }
    }

    record ChosenList(String name, String title, List<String> excludeColumns) {}

    /** @param copies the folder of the files that format 1 left unnamed */
    SavedReplication upgraded(Path copies) {
        Settings auth = signIn.section("method");
        Settings target = destination.section("kind");
        if (destination.kind().equals("lancedb") && !target.has("connection")) {
            target = target.with("connection", copies.resolve("lancedb").toString());
        }
        Settings config = Settings.NONE
                .with("name", id)
                .with("auth", auth.without("cloud", "graph_url"))
                .withAll(auth.only("cloud", "graph_url"))
                .with("destination", target)
                .with("deletes", "soft")
                .with(SavedReplication.VIEWS, views)
                .with(SavedReplication.SCHEDULE, schedule);
        if (destination.kind().equals("azure_ai_search")) {
            config = config.with("state", SavedReplications.stateFile(copies, id));
        }
        Map<String, String> titles = new TreeMap<>();
        for (ChosenSite site : sites) {
            titles.put(site.address(), site.title());
            site.lists().forEach(list -> titles.put(Titles.key(site.address(), list.name()), list.title()));
        }
        return SavedReplication.unsaved(
                id,
                title,
                SiteEntry.put(config, sites.stream().map(ChosenSite::entry).toList()),
                new Titles(titles));
    }
}
