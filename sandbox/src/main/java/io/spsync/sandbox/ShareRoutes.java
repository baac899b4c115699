package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;

/** Answers {@code /shares/u!…/list}: the list that a sharing link, or a list's own address, leads into. */
final class ShareRoutes {
    private ShareRoutes() {}

    /** In SharePoint's form, which names the site collection and says nothing readable of the list. */
    static String link(SpList list) {
        String[] path = list.site().path().split("/");
        String collection = path.length < 3 ? "g" : path[1].charAt(0) + "/" + Urls.encodePath(path[2]);
        return "https://" + list.site().tenant().host() + (list.isLibrary() ? "/:f:/" : "/:l:/") + collection + "/F"
                + Ids.base64Url(list.uniqueId().toString());
    }

    static Reply list(RouteCall call, String encodedUrl) {
        String whole = decode(encodedUrl).replaceFirst("/:\\w+:/r/", "/");
        String url = whole.replaceFirst("\\?.*", "");
        SpList list = call.tenant().sites().stream()
                .flatMap(site -> site.allLists().stream())
                .filter(each ->
                        url.equals(link(each)) || (url + "/").startsWith(each.url() + "/") || showsFileOf(each, whole))
                .findFirst()
                .orElseThrow(() -> GraphError.notFound("sharing link"));
        if (call.tenant().switches.is(Switch.Shares.FORBIDDEN)
                || !call.tenant().access().reaches(list)) {
            throw GraphError.denied();
        }
        return SiteRoutes.sharedList(call, list, encodedUrl);
    }

    private static boolean showsFileOf(SpList list, String viewer) {
        String lower = viewer.toLowerCase(Locale.ROOT);
        return viewer.startsWith(list.site().url() + "/_layouts/")
                && list.isLibrary()
                && list.items().stream().anyMatch(file -> lower.contains("sourcedoc=%7b" + file.guid() + "%7d"));
    }

    private static String decode(String encodedUrl) {
        try {
            return new String(Base64.getUrlDecoder().decode(encodedUrl), UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw GraphError.invalid("Bad Argument");
        }
    }
}
