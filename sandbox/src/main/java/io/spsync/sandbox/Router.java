package io.spsync.sandbox;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the site, list and resource that a GET names. The caller holds the tenant's lock. */
final class Router {
    private static final Pattern SITE = Pattern.compile("/sites/([^/:]+)(?::(/[^:]*)(?::|$))?(/.*)?");
    private static final Pattern LIST = Pattern.compile("/lists/([^/]+)(/.*)?");
    private static final Pattern ITEM =
            Pattern.compile("/items/(\\d{1,10})(?:(/driveItem)?(/permissions)?|(/versions))");
    private static final Pattern SETTINGS = Pattern.compile(SandboxServer.BETA + "/sites/([^/:]+)/settings");
    private static final Pattern TERM = Pattern.compile("/lists/TaxonomyHiddenList/items/(\\d{1,9})");
    private static final Pattern DRIVE_DELTA = Pattern.compile("/drives/([^/]+)/root/delta");
    private static final Pattern SHARED_LIST = Pattern.compile("/shares/u!([^/]+)/list");

    private Router() {}

    static Reply route(RouteCall call) {
        String path = call.request().path();
        if (path.equals("/sites")) {
            return SiteListingRoutes.search(call);
        } else if (path.equals("/sites/getAllSites") || path.equals(SiteListingRoutes.NEXT_PAGE)) {
            return SiteListingRoutes.all(call);
        }
        Matcher drive = DRIVE_DELTA.matcher(path);
        if (drive.matches()) {
            return DriveRoutes.delta(call, drive.group(1));
        }
        Matcher shared = SHARED_LIST.matcher(path);
        if (shared.matches()) {
            return ShareRoutes.list(call, shared.group(1));
        }
        Matcher settings = SETTINGS.matcher(path);
        if (settings.matches()) {
            return SettingsRoutes.settings(call, SiteFinder.find(call.tenant(), settings.group(1), null));
        }
        Matcher address = SITE.matcher(path);
        if (!address.matches()) {
            throw unknown(path);
        }
        Site site = SiteFinder.find(call.tenant(), address.group(1), address.group(2));
        String rest = Objects.requireNonNullElse(address.group(3), "");
        if (rest.isEmpty()) {
            return SiteRoutes.site(call, site);
        }
        AccessRules.requireOpen(site);
        if (rest.equals("/sites")) {
            return SiteListingRoutes.subsites(call, site);
        } else if (rest.equals("/lists")) {
            return SiteRoutes.lists(call, site);
        }
        Matcher term = TERM.matcher(rest);
        if (term.matches()) {
            return TermStore.hiddenItem(call, site, Integer.parseInt(term.group(1)));
        }
        Matcher list = LIST.matcher(rest);
        if (!list.matches()) {
            throw unknown(rest);
        }
        return inList(call, list(site, list.group(1)), Objects.requireNonNullElse(list.group(2), ""));
    }

    private static Reply inList(RouteCall call, SpList list, String rest) {
        AccessRules.admit(list);
        return switch (rest) {
            case "" -> SiteRoutes.list(call, list);
            case "/columns" -> ColumnRoutes.columns(call, list);
            case "/contentTypes" -> ColumnRoutes.contentTypes(call, list);
            case "/items" -> ItemRoutes.page(call, list);
            case "/items/delta" -> ItemRoutes.delta(call, list);
            case "/drive" -> DriveRoutes.drive(call, list);
            default -> inItem(call, list, rest);
        };
    }

    private static Reply inItem(RouteCall call, SpList list, String rest) {
        Matcher address = ITEM.matcher(rest);
        if (!address.matches()) {
            throw unknown(rest);
        }
        long id = Long.parseLong(address.group(1));
        Item item = list.find((int) id)
                .filter(found -> found.id() == id && !AccessRules.hidesItems(list) && !list.hides(found.id()))
                .orElseThrow(() -> GraphError.notFound("item"));
        if (address.group(4) != null) {
            return list.versions().answer(call, item);
        } else if (address.group(3) != null) {
            if (address.group(2) != null) {
                DriveRoutes.requireDriveItems(list);
            }
            return list.permissions().answer(call, item);
        }
        return address.group(2) == null ? ItemRoutes.item(call, list, item) : DriveRoutes.item(call, list, item);
    }

    private static SpList list(Site site, String idOrTitle) {
        return site.allLists().stream()
                .filter(list -> list.id().toString().equalsIgnoreCase(idOrTitle)
                        || list.title().equalsIgnoreCase(idOrTitle))
                .findFirst()
                .orElseThrow(() -> GraphError.notFound("list"));
    }

    private static GraphError unknown(String path) {
        return GraphError.badRequest("Resource not found for the segment '" + path + "'.");
    }
}
