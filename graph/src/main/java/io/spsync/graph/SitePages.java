package io.spsync.graph;

import java.util.List;
import java.util.regex.Pattern;

/** Knows the pages that a browser shows for a site as a whole. Any other page may be about less. */
final class SitePages {
    private static final Pattern FOLDER = Pattern.compile("(?i)sitepages|_layouts");

    /** The usual names of a home page, in several languages. */
    private static final Pattern HOME = Pattern.compile("(?i)(sitepages/)?"
            + "([a-z]*home(page)?|default|startseite|accueil|inicio|introductiepagina|startsida)\\.aspx");

    private static final Pattern ABOUT_SITE = Pattern.compile("(?i)_layouts/(\\d+/)?"
            + "(viewlsts|settings|user|people|groups|regionalsetng|prjsetng|siteanalytics|start)\\.aspx");

    private SitePages() {}

    static boolean isFolder(String segment) {
        return FOLDER.matcher(segment).matches();
    }

    /** @param rest the segments that follow the site's own */
    static boolean standsForSite(List<String> rest) {
        String page = String.join("/", rest);
        return HOME.matcher(page).matches() || ABOUT_SITE.matcher(page).matches();
    }
}
