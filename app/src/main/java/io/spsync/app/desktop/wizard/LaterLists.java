package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.core.SyncException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What becomes of a list that a site gets later. Only an entry that names its lists can hold choices for their columns.
 * The other two kinds name the lists that they leave out.
 */
public enum LaterLists {
    IGNORE("Leave them out", "Only the ticked lists are copied."),
    HOLD("Hold them", "New lists wait on the replication's page for your yes or no."),
    COPY("Copy them", "New lists are copied too.");

    static final String EXCLUDED = "exclude_lists";
    static final String ADDED = "add_lists";
    static final String KEY = "new_lists";

    private final String label;
    private final String help;

    LaterLists(String label, String help) {
        this.label = label;
        this.help = help;
    }

    static LaterLists of(SiteEntry site) {
        if (site.namesLists()) {
            return IGNORE;
        }
        return site.settings().text(KEY).equalsIgnoreCase("hold") ? HOLD : COPY;
    }

    /** Without any choice of lists. */
    static SiteEntry bare(SiteEntry site) {
        return new SiteEntry(site.withAllLists().settings().without(EXCLUDED, ADDED, KEY));
    }

    static boolean isTicked(SiteEntry site, String list) {
        Settings settings = site.settings();
        return switch (of(site)) {
            case IGNORE -> site.list(list).isPresent();
            case HOLD ->
                settings.texts(ADDED).contains(list)
                        && !settings.texts(EXCLUDED).contains(list);
            case COPY -> !settings.texts(EXCLUDED).contains(list);
        };
    }

    /** For an entry that names no lists. A held list that nobody has decided on stays so. */
    static SiteEntry withTick(SiteEntry site, String list, boolean ticked) {
        if (ticked == isTicked(site, list)) {
            return site;
        }
        Settings settings = withWord(site.settings(), EXCLUDED, list, !ticked);
        return new SiteEntry(withWord(settings, ADDED, list, ticked && of(site) == HOLD));
    }

    /** A word other than the list's own name that leaves it out. */
    static Optional<String> rule(SiteEntry site, SiteCatalog.Entry list) {
        List<String> words = site.settings().texts(EXCLUDED).stream()
                .filter(word -> site.namesLists() || !word.equals(list.name()))
                .toList();
        return Words.find(words, List.of(list.name(), list.title()));
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    /** Keeps each list's tick, and the words that are not the name of a list on offer. */
    Choices applyTo(Choices choices, String address, SiteCatalog catalog) {
        if (this != IGNORE
                && catalog.entries().stream()
                        .anyMatch(list -> choices.list(address, list.name()).hasSettings())) {
            throw SyncException.config(
                    "Some of these lists have columns left out or masked, or options of their own. Those would be lost.",
                    "Stay with Leave them out. No new list is then copied until you tick it.");
        }
        return choices.withSite(address, site -> applyTo(site, catalog));
    }

    private SiteEntry applyTo(SiteEntry site, SiteCatalog catalog) {
        if (this == of(site)) {
            return site;
        }
        List<String> offered =
                catalog.entries().stream().map(SiteCatalog.Entry::name).toList();
        List<String> ticked = catalog.entries().stream()
                .filter(list -> isTicked(site, list.name()) && rule(site, list).isEmpty())
                .map(SiteCatalog.Entry::name)
                .toList();
        Stream<String> rules = site.settings().texts(EXCLUDED).stream().filter(word -> !offered.contains(word));
        Settings bare = bare(site).settings();
        if (this == IGNORE) {
            return new SiteEntry(bare.with(EXCLUDED, rules.toList()))
                    .withLists(ticked.stream().map(ListEntry::named).toList());
        }
        Settings all = bare.with(
                EXCLUDED,
                Stream.concat(rules, offered.stream().filter(list -> !ticked.contains(list)))
                        .toList());
        return new SiteEntry(this == HOLD ? all.with(KEY, "hold").with(ADDED, ticked) : all);
    }

    private static Settings withWord(Settings settings, String key, String word, boolean present) {
        Stream<String> others = settings.texts(key).stream().filter(each -> !each.equals(word));
        return settings.with(key, (present ? Stream.concat(others, Stream.of(word)) : others).toList());
    }
}
