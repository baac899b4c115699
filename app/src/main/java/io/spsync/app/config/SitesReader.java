package io.spsync.app.config;

import io.spsync.core.Cloud;
import io.spsync.core.Nearest;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.Replication;
import java.net.URL;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code sites} section. */
final class SitesReader {
    static final Keys KEYS = new Keys();

    private static final Key<String> URL = KEYS.text(
            "url",
            "The address of a site, or of a list in it, as pasted from a browser. Only SharePoint Online is supported.");
    private static final Key<String> ID =
            KEYS.text("id", "In place of `url`, for grants on single lists: `host,site collection GUID,site GUID`.");
    private static final Key<String> PREFIX =
            KEYS.text("prefix", "Starts the name of each of the site's tables. No two sites may share one.");
    private static final Key<String> TIME_ZONE =
            KEYS.text("time_zone", "The site's zone as an IANA name, for date-only columns.");
    private static final Key<Setting> LISTS = KEYS.nested(
            "lists",
            new Shape.ListOf(ListsReader.KEYS.mappingOrValue()),
            "Each entry is an internal name, title or id, or a `name` with the keys below.");
    private static final Key<List<String>> EXCLUDE_LISTS =
            KEYS.texts("exclude_lists", "Lists to leave out. A word with `*` is a pattern.");

    /** Loose after the host, since people paste spaces and other characters that a URI may not hold. */
    private static final Pattern SITE_URL =
            Pattern.compile("(?i)(?:(https?)://)?([a-z0-9][a-z0-9.-]*)(?::\\d+)?(?:[/?#].*)?");

    private static final Pattern SITE_ID = Pattern.compile("([a-z0-9.-]+)," + EntraIds.GUID + "," + EntraIds.GUID);

    private final boolean anyHost;
    private final Distinct addresses = new Distinct("site", "Keep one entry, and put all its lists under it.");
    private final Distinct prefixes = new Distinct("prefix", "Give each site a prefix of its own.");
    private final ListsReader lists = new ListsReader();
    private final Map<Cloud, Setting> clouds = new LinkedHashMap<>();

    /** @param anyHost whether the config names its own Graph, which alone knows the hosts that it serves */
    SitesReader(boolean anyHost) {
        this.anyHost = anyHost;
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
        if (clouds.size() > 1) {
            throw List.copyOf(clouds.values())
                    .get(1)
                    .error(
                            "This site is in another Microsoft cloud than the first.",
                            "Use one config for each tenant.");
        }
        return clouds.keySet().stream().findFirst().orElse(Cloud.GLOBAL);
    }

    private Replication.SiteRule site(Setting entry) {
        if (entry.isScalar()) {
            return new Replication.SiteRule(url(entry), null, null, List.of(), List.of());
        }
        Section site = entry.section().allow(KEYS.all());
        Optional<Setting> id = site.find(ID);
        if (id.isPresent() && site.find(URL).isPresent()) {
            throw id.get().error("This site has both a url and an id.", "Keep one of the two.");
        }
        return new Replication.SiteRule(
                id.map(this::id)
                        .orElseGet(() -> url(site.require(URL, "Add the site's address as your browser shows it."))),
                site.find(PREFIX).map(prefixes::text).orElse(null),
                site.find(TIME_ZONE).map(SitesReader::zone).orElse(null),
                site.find(LISTS).map(lists::read).orElse(List.of()),
                site.value(EXCLUDE_LISTS).orElse(List.of()));
    }

    private SiteAddress url(Setting setting) {
        String text = addresses.text(setting).strip();
        Matcher url = SITE_URL.matcher(text);
        if (!url.matches()) {
            throw setting.error(
                    "This is not the URL of a site.",
                    "Paste it from your browser, as in `url: https://contoso.sharepoint.com/sites/sales`.");
        }
        checkHost(setting, Cloud.withoutProxy(url.group(2)));
        if ("http".equalsIgnoreCase(url.group(1)) && !anyHost) {
            throw setting.error("SharePoint Online is not served over plain http.", "Start the URL with https://.");
        }
        return new SiteAddress.Url(url.group(1) == null ? "https://" + text : text);
    }

    private SiteAddress id(Setting setting) {
        String text = addresses.text(setting).replace(" ", "").toLowerCase(Locale.ROOT);
        Matcher id = SITE_ID.matcher(text);
        if (!id.matches()) {
            throw setting.error(
                    "This is not the id of a site.",
                    "Give all three parts: the host, the site collection's GUID and the site's GUID, with commas between.");
        }
        checkHost(setting, id.group(1));
        return new SiteAddress.Id(text);
    }

    private void checkHost(Setting setting, String host) {
        Optional<Cloud> cloud = Cloud.ofSharePointHost(host);
        if (cloud.isEmpty() && !anyHost) {
            throw setting.error(
                    "This site is not in SharePoint Online. SharePoint Server on premises is not supported.",
                    "Give an address whose host ends in .sharepoint.com, .sharepoint.us, .sharepoint-mil.us or .sharepoint.cn.");
        }
        cloud.ifPresent(found -> clouds.putIfAbsent(found, setting));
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
