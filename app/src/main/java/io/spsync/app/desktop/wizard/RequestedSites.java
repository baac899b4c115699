package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.core.SyncException;
import io.spsync.graph.PastedUrl;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Works out, without asking SharePoint, the narrowest sites and lists that pasted addresses stand for. */
final class RequestedSites {
    /** An address may hold spaces, as in "Shared Documents", so only the start of another one ends it. */
    private static final Pattern BETWEEN =
            Pattern.compile("(?i)\\R|[\\s,;]+(?=https?://|[a-z0-9-]+\\.sharepoint[a-z-]*\\.)");

    private static final String USUAL_LIBRARY = "Shared Documents";

    private RequestedSites() {}

    static List<String> split(String typed) {
        return BETWEEN.splitAsStream(typed)
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .toList();
    }

    /** One entry for each site. A site's own address asks for the lists that are ticked in it, or else for all. */
    static List<SiteEntry> of(List<String> addresses, List<SiteEntry> chosen) {
        Map<String, SiteEntry> sites = new LinkedHashMap<>();
        for (String address : addresses) {
            SiteEntry entry = chosen.stream()
                    .filter(site -> site.address().equals(address) && (site.isGroup() || !site.copiesNothing()))
                    .map(site -> site.copiesNothing() ? site.withAllLists() : site)
                    .findFirst()
                    .orElseGet(() -> entry(address));
            sites.merge(entry.address().toLowerCase(Locale.ROOT), entry, RequestedSites::both);
        }
        return List.copyOf(sites.values());
    }

    private static SiteEntry both(SiteEntry first, SiteEntry second) {
        if (!first.namesLists() || !second.namesLists()) {
            return first.withAllLists();
        }
        SiteEntry merged = first;
        for (ListEntry list : second.lists()) {
            boolean known =
                    first.lists().stream().anyMatch(other -> other.name().equalsIgnoreCase(list.name()));
            merged = known ? merged : merged.withList(list);
        }
        return merged;
    }

    private static SiteEntry entry(String address) {
        if (SiteEntry.isId(address)) {
            return SiteEntry.at(address).withAllLists();
        }
        PastedUrl url = PastedUrl.parse(address);
        List<String> path = url.segments();
        int library = IntStream.range(0, path.size())
                .filter(i -> path.get(i).equalsIgnoreCase(USUAL_LIBRARY))
                .findFirst()
                .orElse(-1);
        Optional<String> list = library < 0 ? url.listName() : Optional.of(USUAL_LIBRARY);
        boolean file =
                url.deepest() > url.shallowest() && path.get(url.deepest() - 1).matches(".+\\.[A-Za-z]\\w{1,4}");
        if (list.isEmpty() && (file || url.link() != null)) {
            throw SyncException.config(
                    "The address " + PastedUrl.shown(address) + " does not say which list or library it is in.",
                    "Open that list or library in your browser, and paste the address that ends in AllItems.aspx.");
        }
        SiteEntry site = SiteEntry.at("https://" + url.host() + url.encodedPath(library < 0 ? url.deepest() : library));
        return list.map(ListEntry::named).map(site::withList).orElseGet(site::withAllLists);
    }
}
