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
    private static final List<String> KEYS = List.of("url", "id", "prefix", "time_zone", "lists", "exclude_lists");

    /** Loose after the host, since people paste spaces and other characters that a URI may not hold. */
    private static final Pattern URL =
            Pattern.compile("(?i)(?:(https?)://)?([a-z0-9][a-z0-9.-]*)(?::\\d+)?(?:[/?#].*)?");

    private static final Pattern ID = Pattern.compile("([a-z0-9.-]+)," + EntraIds.GUID + "," + EntraIds.GUID);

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
        Section site = entry.section().allow(KEYS);
        Optional<Setting> id = site.find("id");
        if (id.isPresent() && site.find("url").isPresent()) {
            throw id.get().error("This site has both a url and an id.", "Keep one of the two.");
        }
        return new Replication.SiteRule(
                id.map(this::id)
                        .orElseGet(() -> url(site.require("url", "Add the site's address as your browser shows it."))),
                site.find("prefix").map(prefixes::text).orElse(null),
                site.find("time_zone").map(SitesReader::zone).orElse(null),
                site.find("lists").map(lists::read).orElse(List.of()),
                site.find("exclude_lists").map(Setting::texts).orElse(List.of()));
    }

    private SiteAddress url(Setting setting) {
        String text = addresses.text(setting).strip();
        Matcher url = URL.matcher(text);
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
        Matcher id = ID.matcher(text);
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
