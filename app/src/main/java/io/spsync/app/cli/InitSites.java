package io.spsync.app.cli;

import io.spsync.app.init.StarterSites;
import io.spsync.core.Cloud;
import io.spsync.core.SyncException;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.graph.PastedUrl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code init} that say which sites to copy. */
final class InitSites {
    @Option(names = "--subsites", description = "Add each site's subsites.")
    boolean subsites;

    @Option(names = "--exclude-site", paramLabel = "URL", description = "Leave out this site or pattern. Repeatable.")
    List<String> excluded = new ArrayList<>();

    @Option(names = "--from-list", paramLabel = "URL", description = "A list that names sites within the pattern.")
    @Nullable
    String register;

    @Option(names = "--column", paramLabel = "NAME", description = "That list's column with their addresses.")
    @Nullable
    String column;

    @Option(names = "--prefix", paramLabel = "WORD", description = "Starts the tables' names. Default: from the URL.")
    @Nullable
    String prefix;

    /** @param addresses each as {@link #address} gave it */
    StarterSites with(List<String> addresses) {
        if (prefix != null && prefix.isBlank()) {
            throw SyncException.config("--prefix is empty.", "Give a word, or leave the option out.");
        }
        StarterSites sites = new StarterSites(
                addresses.stream().distinct().toList(),
                register(),
                excluded.stream()
                        .map(site -> site.startsWith("*") ? site : address(site))
                        .toList(),
                subsites,
                prefix);
        if (!sites.areMany() && !excluded.isEmpty()) {
            throw SyncException.config(
                    "There is one site, so --exclude-site has nothing to leave out.",
                    "Give a pattern or several URLs, or add --subsites.");
        }
        return sites;
    }

    /** A URL or a pattern, without quotes that came along, and without what of the query may hold a sharing token. */
    static String address(String pasted) {
        String text = pasted.replaceAll("^[\"'<\u201c]|[\"'>\u201d]$", "");
        if (Cloud.ofSharePointHost(host(text)).isEmpty()) {
            throw SyncException.config(
                    "This address is not in SharePoint Online. SharePoint Server on premises is not supported.",
                    "Give one like https://contoso.sharepoint.com/sites/sales.");
        }
        return text.matches("[^?#]*\\*[^?#]*")
                ? "https://" + text.replaceFirst("(?i)^https?://", "")
                : PastedUrl.parse(text).storable();
    }

    static String host(String address) {
        return PastedUrl.parse(address.replaceFirst("\\*\\.", "x.").replace("*", ""))
                .host();
    }

    private SiteGroup.@Nullable Register register() {
        if (register == null && column == null) {
            return null;
        }
        if (register == null || column == null || column.isBlank()) {
            throw SyncException.config("--from-list and --column go together.", "Give both, or neither.");
        }
        PastedUrl url = PastedUrl.parse(address(register));
        String list = url.listName()
                .orElseThrow(() -> SyncException.config(
                        "The address after --from-list names no list.",
                        "Open the list in a browser and copy the address bar."));
        return new SiteGroup.Register(
                new SiteAddress.Url("https://" + url.host() + url.encodedPath(url.deepest())), list, column.strip());
    }
}
