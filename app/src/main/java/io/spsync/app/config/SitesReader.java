package io.spsync.app.config;

import io.spsync.core.Cloud;
import io.spsync.core.Nearest;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.SiteScope;
import io.spsync.engine.Replication;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code sites} section. */
final class SitesReader {
    static final Keys KEYS = new Keys();
    static final Keys REGISTER_KEYS = new Keys();

    private static final Key<String> REGISTER_SITE =
            REGISTER_KEYS.text("site", "The address or id of the site that has the list.");
    private static final Key<String> REGISTER_LIST =
            REGISTER_KEYS.text("list", "The list's internal name, title or id.");
    private static final Key<String> REGISTER_COLUMN = REGISTER_KEYS.text(
            "column", "The internal name or title of a text or hyperlink column that holds the sites' addresses.");

    private static final Key<String> URL = KEYS.text(
            "url",
            "The address of a site, or of a list in it, as pasted from a browser. Only SharePoint Online is supported.");
    private static final Key<String> ID =
            KEYS.text("id", "In place of `url`, for grants on single lists: `host,site collection GUID,site GUID`.");
    private static final Key<List<String>> MATCH = KEYS.texts(
            "match",
            "In place of `url`: a pattern of sites' addresses, or several, in which `*` stands for any text. The sites share their tables.");
    private static final Key<List<String>> URLS =
            KEYS.texts("urls", "In place of `url`: the addresses or ids of sites that share their tables.");
    private static final Key<Setting> FROM_LIST = KEYS.nested(
            "from_list",
            REGISTER_KEYS.mapping(),
            "In place of `url`: a list that holds the sites' addresses. It needs `match`, which limits what the list can name.");
    private static final Key<List<String>> EXCLUDE_SITES =
            KEYS.texts("exclude_sites", "Addresses or patterns of sites to leave out, with their subsites.");
    private static final Key<Boolean> SUBSITES =
            KEYS.flag("subsites", "Whether to add each site's subsites, at any depth. The sites share their tables.");
    private static final Key<String> PREFIX = KEYS.text(
            "prefix",
            "Starts the name of each of the entry's tables. No two entries may share one, and an entry of many sites must have one.");
    private static final Key<String> TIME_ZONE =
            KEYS.text("time_zone", "The site's zone as an IANA name, for date-only columns.");
    private static final Key<Setting> LISTS = KEYS.nested(
            "lists",
            new Shape.ListOf(ListsReader.KEYS.mappingOrValue()),
            "Each entry is an internal name, title or id, or a `name` with the keys below.");
    private static final Key<List<String>> EXCLUDE_LISTS =
            KEYS.texts("exclude_lists", "Lists to leave out. A word with `*` is a pattern.");

    private static final Key<Replication.NewLists> NEW_LISTS = KEYS.choice(
            "new_lists",
            Replication.NewLists.class,
            "`hold` copies a list that appears after the first run only once `add_lists` names it.");
    private static final Key<List<String>> ADD_LISTS =
            KEYS.texts("add_lists", "Held lists to copy, by internal name, title or id.");

    private final SiteAddresses addresses;
    private final Distinct singles = new Distinct("site", "Keep one entry, and put all its lists under it.");
    private final Distinct prefixes = new Distinct("prefix", "Give each site a prefix of its own.");
    private final ListsReader lists = new ListsReader();

    /** @param anyHost whether the config names its own Graph, which alone knows the hosts that it serves */
    SitesReader(boolean anyHost) {
        this.addresses = new SiteAddresses(anyHost);
    }

    List<Replication.SiteRule> read(Setting sites) {
        return sites
                .someEntries("Add a line below it, like `- url: https://contoso.sharepoint.com/sites/sales`.")
                .stream()
                .map(this::site)
                .toList();
    }

    /** The cloud of the sites read so far. */
    Cloud suggestedCloud() {
        return addresses.suggestedCloud();
    }

    private Replication.SiteRule site(Setting entry) {
        if (entry.isScalar()) {
            return new Replication.SiteRule(addresses.url(single(entry)), null, null, List.of(), List.of());
        }
        Section site = entry.section().allow(KEYS.all());
        SiteScope scope = scope(site);
        if (scope instanceof SiteGroup) {
            site.require(PREFIX, "These sites share their tables, whose names start with it. Add `prefix: proj`, say.");
        }
        site.find(ADD_LISTS).filter(added -> site.find(LISTS).isPresent()).ifPresent(added -> {
            throw added.error(
                    "This entry names its lists, so it holds none for add_lists to release.",
                    "Put these under `lists` too.");
        });
        return new Replication.SiteRule(
                scope,
                site.find(PREFIX).map(prefixes::text).orElse(null),
                site.find(TIME_ZONE).map(SitesReader::zone).orElse(null),
                site.find(LISTS).map(lists::read).orElse(List.of()),
                site.value(EXCLUDE_LISTS).orElse(List.of()),
                site.value(NEW_LISTS).orElse(null),
                site.value(ADD_LISTS).orElse(List.of()));
    }

    private SiteScope scope(Section site) {
        List<Setting> given = Stream.of(URL, ID, URLS, site.find(FROM_LIST).isPresent() ? FROM_LIST : MATCH)
                .flatMap(key -> site.find(key).stream())
                .toList();
        if (given.size() > 1) {
            throw given.get(1)
                    .error(
                            site.find(URL).isPresent() && site.find(ID).isPresent()
                                    ? "This site has both a url and an id."
                                    : "This entry has both " + given.get(0).name() + " and "
                                            + given.get(1).name() + ".",
                            "Keep one of the two.");
        }
        boolean subsites = site.value(SUBSITES).orElse(false);
        List<String> excluded = site.find(EXCLUDE_SITES).map(Setting::entries).orElse(List.of()).stream()
                .map(addresses::exclusion)
                .toList();
        SiteGroup.Register register = site.find(FROM_LIST).map(this::register).orElse(null);
        if (register != null || site.find(MATCH).isPresent()) {
            return new SiteGroup(patterns(site), List.of(), register, excluded, subsites);
        }
        if (site.find(URLS).isPresent()) {
            return new SiteGroup(List.of(), urls(given.get(0)), null, excluded, subsites);
        }
        SiteAddress address = site.find(ID).isPresent()
                ? addresses.id(single(given.get(0)))
                : addresses.url(single(site.require(URL, "Add the site's address as your browser shows it.")));
        if (subsites) {
            return new SiteGroup(List.of(), List.of(address), null, excluded, true);
        }
        site.find(EXCLUDE_SITES).ifPresent(setting -> {
            throw setting.error(
                    "This entry names one site, so exclude_sites has nothing to leave out.",
                    "Remove it, or name many sites with match, urls or `subsites: true`.");
        });
        return address;
    }

    private Setting single(Setting address) {
        singles.text(address);
        refusePattern(address);
        return address;
    }

    private static void refusePattern(Setting address) {
        if (address.text().matches("[^?#]*\\*.*")) {
            throw address.error("A site's address cannot hold a *.", "Write a pattern under `match`.");
        }
    }

    private List<String> patterns(Section site) {
        return site
                .require(
                        MATCH,
                        "It limits the sites that the register's editors can add to the copy. Add one, such as"
                                + " `match: https://contoso.sharepoint.com/sites/proj-*`.")
                .someEntries("Write a pattern, such as `https://contoso.sharepoint.com/sites/proj-*`.")
                .stream()
                .map(addresses::pattern)
                .toList();
    }

    private List<SiteAddress> urls(Setting urls) {
        return urls.someEntries("List the sites' addresses below it.").stream()
                .map(url -> {
                    refusePattern(url);
                    return addresses.urlOrId(url);
                })
                .toList();
    }

    private SiteGroup.Register register(Setting setting) {
        Section register = setting.section().allow(REGISTER_KEYS.all());
        return new SiteGroup.Register(
                addresses.urlOrId(register.require(REGISTER_SITE, "Add the address of the site that has the list.")),
                register.require(REGISTER_LIST, "Add the list's internal name, title or id.")
                        .text(),
                register.require(REGISTER_COLUMN, "Add the column that holds the sites' addresses.")
                        .text());
    }

    private static ZoneId zone(Setting setting) {
        String word = setting.word();
        Set<String> known = ZoneId.getAvailableZoneIds();
        for (String name : known) {
            if (name.equalsIgnoreCase(word)) {
                return ZoneId.of(name);
            }
        }
        String problem = "The time zone " + setting.typed() + " is not known.";
        if (word.endsWith(" time") || word.startsWith("(utc") || word.startsWith("(gmt")) {
            throw setting.error(
                    problem + " It looks like a Windows name.",
                    "Give the IANA name, a region and a city: Europe/Berlin for W. Europe Standard Time, "
                            + "America/New_York for Eastern Standard Time.");
        }
        String example = Nearest.of(
                        word,
                        known.stream()
                                .filter(name -> name.contains("/"))
                                .sorted()
                                .toList())
                .orElseThrow();
        throw setting.error(problem, "Give the IANA name, a region and a city, such as " + example + ".");
    }
}
