package io.spsync.app.desktop.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An entry of the config's {@code sites}. Keys that no method here names are kept as they are. */
public record SiteEntry(Settings settings) {
    private static final String SITES = "sites";
    private static final String LISTS = "lists";

    /** A site with no list chosen yet. */
    public static SiteEntry at(String urlOrId) {
        return new SiteEntry(Settings.NONE.with(isId(urlOrId) ? "id" : "url", urlOrId)).withLists(List.of());
    }

    public static boolean isId(String address) {
        return address.matches("[^/,]+(, ?[0-9A-Fa-f-]{36}){2}");
    }

    public static List<SiteEntry> in(Settings config) {
        return config.entries(SITES, "url").stream().map(SiteEntry::new).toList();
    }

    public static Settings put(Settings config, List<SiteEntry> sites) {
        return config.withEntries(SITES, sites.stream().map(SiteEntry::settings).toList());
    }

    /** Tells it from the other entries: its URL or id or, for an entry of many sites, its prefix. */
    public String address() {
        return settings.text(
                Stream.of("url", "id").filter(settings::has).findFirst().orElse("prefix"));
    }

    /** Whether it names many sites, whose like lists share a table. */
    public boolean isGroup() {
        return Stream.of("match", "urls", "from_list").anyMatch(settings::has) || settings.flag("subsites");
    }

    public List<ListEntry> lists() {
        return settings.entries(LISTS, "name").stream().map(ListEntry::new).toList();
    }

    public Optional<ListEntry> list(String name) {
        return lists().stream().filter(list -> list.name().equals(name)).findFirst();
    }

    /** An entry that names no lists copies all that its address points at. */
    public boolean namesLists() {
        return settings.has(LISTS);
    }

    /** Only a draft has such an entry. A config may not. */
    public boolean copiesNothing() {
        return namesLists() && lists().isEmpty();
    }

    public SiteEntry with(String key, String text) {
        return new SiteEntry(settings.with(key, text));
    }

    public SiteEntry withLists(List<ListEntry> lists) {
        return new SiteEntry(settings.withEntries(
                LISTS, lists.stream().map(ListEntry::settings).toList()));
    }

    public SiteEntry withAllLists() {
        return new SiteEntry(settings.without(LISTS));
    }

    /** Replaces the list of that name where it stands, or adds it. */
    public SiteEntry withList(ListEntry list) {
        Map<String, ListEntry> byName = new LinkedHashMap<>();
        Stream.concat(lists().stream(), Stream.of(list)).forEach(each -> byName.put(each.name(), each));
        return withLists(List.copyOf(byName.values()));
    }

    public SiteEntry withoutList(String name) {
        return withLists(
                lists().stream().filter(list -> !list.name().equals(name)).toList());
    }
}
