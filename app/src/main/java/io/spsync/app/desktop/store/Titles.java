package io.spsync.app.desktop.store;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What SharePoint called the sites, lists and columns that a config names, so that pages can name them without asking it.
 * A path is a site's address, then a list's name, then a column's.
 */
public record Titles(Map<String, String> byPath) {
    public static final Titles NONE = new Titles(Map.of());

    /** The path's last part, if no title is known. */
    public String of(String... path) {
        return byPath.getOrDefault(key(path), path[path.length - 1]);
    }

    public Titles with(Titles newer) {
        Map<String, String> all = new TreeMap<>(byPath);
        all.putAll(newer.byPath);
        return new Titles(all);
    }

    public static String key(String... path) {
        return String.join("\n", path);
    }

    /** Those of the config's sites and lists, and of the columns that a list's settings name. */
    public Titles usedBy(Settings config) {
        Map<String, String> used = new TreeMap<>();
        Consumer<String> keep = key -> Optional.ofNullable(byPath.get(key)).ifPresent(title -> used.put(key, title));
        for (SiteEntry site : SiteEntry.in(config)) {
            keep.accept(site.address());
            Stream.of("exclude_lists", "add_lists")
                    .flatMap(key -> site.settings().texts(key).stream())
                    .forEach(list -> keep.accept(key(site.address(), list)));
            for (ListEntry list : site.lists()) {
                keep.accept(key(site.address(), list.name()));
                Settings own = list.settings();
                own.keys().stream()
                        .flatMap(key -> Stream.concat(own.texts(key).stream(), own.section(key).keys().stream()))
                        .forEach(column -> keep.accept(key(site.address(), list.name(), column)));
            }
        }
        return new Titles(used);
    }
}
