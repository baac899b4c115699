package io.spsync.app.desktop.screens;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.output.Alike;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.Held;
import io.spsync.engine.KnownSite;
import io.spsync.engine.ListName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A held column or list, with the place in the settings where its answer goes.
 *
 * @param held all that one answer decides
 * @param alsoIn the other tables that hold such a column, from which leaving it out would erase it
 */
public record Waiting(List<Held> held, Place place, List<String> alsoIn) {
    /**
     * @param site the index of the entry; negative for the defaults, or if no entry was found
     * @param list the name of the list's entry; empty for the site's own settings
     */
    public record Place(int site, String list) {
        static final Place EVERYWHERE = new Place(-1, "");
    }

    private record Question(Held.Kind kind, String name, Place place) {}

    /** Without those that the settings have answered since the last run. */
    static List<Waiting> all(List<Held> held, Catalog catalog, Settings settings) {
        List<SiteEntry> entries = SiteEntry.in(settings);
        Map<Question, List<Held>> questions = held.stream()
                .collect(Collectors.groupingBy(
                        each -> new Question(each.kind(), each.name(), place(each, catalog, entries)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return questions.entrySet().stream()
                .map(each -> new Waiting(each.getValue(), each.getKey().place(), alsoIn(each.getKey(), catalog)))
                .filter(waiting -> !waiting.isAnswerable()
                        || Stream.of(true, false)
                                .noneMatch(
                                        copy -> waiting.answered(settings, copy).equals(settings)))
                .toList();
    }

    public Held first() {
        return held.get(0);
    }

    public boolean isColumn() {
        return first().kind() == Held.Kind.COLUMN;
    }

    public boolean isEverywhere() {
        return place.equals(Place.EVERYWHERE);
    }

    public boolean isAnswerable() {
        return isColumn() || !isEverywhere();
    }

    public String where() {
        return Alike.some(held.stream()
                .map(each -> isColumn()
                        ? each.list().title() + " on " + each.list().siteUrl()
                        : each.list().siteUrl())
                .distinct()
                .toList());
    }

    /** Stands in a form for this very question, with what it would erase. */
    public String key() {
        return UUID.nameUUIDFromBytes(
                        (new Question(first().kind(), first().name(), place).toString() + alsoIn).getBytes(UTF_8))
                .toString();
    }

    Settings answered(Settings config, boolean copy) {
        String key = (copy ? "add_" : "exclude_") + (isColumn() ? "columns" : "lists");
        UnaryOperator<Settings> add = own -> own.texts(key).contains(first().name())
                ? own
                : own.with(
                        key,
                        Stream.concat(own.texts(key).stream(), Stream.of(first().name()))
                                .toList());
        if (isEverywhere()) {
            return config.with("defaults", add.apply(config.section("defaults")));
        }
        List<SiteEntry> sites = new ArrayList<>(SiteEntry.in(config));
        SiteEntry site = sites.get(place.site());
        Settings before = site.list(place.list()).map(ListEntry::settings).orElse(site.settings());
        Settings after = add.apply(before);
        sites.set(place.site(), place.list().isEmpty() ? new SiteEntry(after) : site.withList(new ListEntry(after)));
        return after.equals(before) ? config : SiteEntry.put(config, sites);
    }

    /** A column of a list that no entry names can be answered only for all lists. */
    private static Place place(Held held, Catalog catalog, List<SiteEntry> entries) {
        int site = entryOf(held.list(), catalog, entries);
        if (site < 0 || held.kind() == Held.Kind.LIST) {
            return new Place(site, "");
        }
        return catalog.lists().stream()
                .filter(list -> list.table().equals(held.list().table())
                        && list.siteUrl().equals(held.list().siteUrl()))
                .flatMap(list -> Stream.of(list.listId().toString(), list.name(), list.title()))
                .flatMap(word ->
                        entries.get(site).lists().stream().map(ListEntry::name).filter(word::equalsIgnoreCase))
                .findFirst()
                .map(list -> new Place(site, list))
                .orElse(Place.EVERYWHERE);
    }

    /** By the site's address or id, or else by the longest prefix of its tables. Negative if neither tells. */
    private static int entryOf(ListName list, Catalog catalog, List<SiteEntry> entries) {
        if (entries.size() == 1) {
            return 0;
        }
        List<String> addresses = Stream.concat(
                        Stream.of(list.siteUrl()),
                        catalog.sites().stream()
                                .map(Catalog.Site::site)
                                .filter(site -> site.url().equals(list.siteUrl()))
                                .map(KnownSite::id))
                .toList();
        List<String> tables = list.table() != null
                ? List.of(list.table())
                : catalog.lists().stream()
                        .filter(each -> each.siteUrl().equals(list.siteUrl()))
                        .map(CatalogList::table)
                        .toList();
        return entries.stream()
                .filter(entry -> addresses.stream().anyMatch(entry.address().replaceFirst("/+$", "")::equalsIgnoreCase))
                .findFirst()
                .or(() -> entries.stream()
                        .filter(entry -> !prefix(entry).isEmpty()
                                && tables.stream().anyMatch(table -> table.startsWith(prefix(entry) + "_")))
                        .max(Comparator.comparingInt(entry -> prefix(entry).length())))
                .map(entries::indexOf)
                .orElse(-1);
    }

    private static String prefix(SiteEntry entry) {
        return entry.settings().text("prefix").toLowerCase(Locale.ROOT);
    }

    private static List<String> alsoIn(Question question, Catalog catalog) {
        return catalog.tables().stream()
                .filter(table ->
                        question.kind() == Held.Kind.COLUMN && question.place().equals(Place.EVERYWHERE))
                .filter(table -> table.columns().stream()
                        .map(CatalogColumn::origin)
                        .flatMap(origin -> Stream.of(origin.internalName(), origin.displayName()))
                        .anyMatch(question.name()::equalsIgnoreCase))
                .map(CatalogTable::name)
                .toList();
    }
}
