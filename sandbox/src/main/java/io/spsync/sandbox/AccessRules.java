package io.spsync.sandbox;

import java.util.ArrayList;
import java.util.List;

/** Applies the caller's grants, and the switches that refuse access. */
final class AccessRules {
    private AccessRules() {}

    static void admitByPath(Site site) {
        Tenant tenant = site.tenant();
        if (!tenant.access().reaches(site)
                && (site.path().isEmpty() || tenant.switches.is(Switch.SiteByPath.FORBIDDEN))) {
            throw GraphError.denied();
        }
    }

    static void requireOpen(Site site) {
        if (site.availability() != Site.Availability.OPEN) {
            throw GraphError.blocked();
        }
    }

    static List<SpList> enumerate(Site site) {
        Tenant tenant = site.tenant();
        Access access = tenant.access();
        if (access.reaches(site)) {
            return site.allLists();
        } else if (access instanceof Access.Lists) {
            return switch (tenant.setting(Switch.ListEnumeration.class)) {
                case FORBIDDEN -> throw GraphError.denied();
                case EMPTY -> List.of();
                case FILTERED ->
                    site.allLists().stream().filter(access::reaches).toList();
            };
        }
        return switch (tenant.setting(Switch.NoGrant.class)) {
            case NO_LISTS, EMPTY -> List.of();
            case FORBIDDEN -> throw GraphError.denied();
            case NOT_FOUND -> throw GraphError.notFound("site");
        };
    }

    static void admit(SpList list) {
        requireOpen(list.site());
        Switches switches = list.switches;
        if (switches.is(Switch.Answers.UNAUTHORIZED)) {
            throw new GraphError(401, "unauthenticated", "The caller is not authenticated.");
        }
        if (switches.is(Switch.Answers.FORBIDDEN)
                || (list.template() == Template.USERS && switches.is(Switch.UserList.FORBIDDEN))) {
            throw GraphError.denied();
        }
        if (!isGranted(list) && !switches.is(Switch.NoGrant.EMPTY)) {
            throw switches.is(Switch.NoGrant.NOT_FOUND) ? GraphError.notFound("list") : GraphError.denied();
        }
    }

    /** Whether an admitted list shows its columns but none of its items. */
    static boolean hidesItems(SpList list) {
        return list.switches.is(Switch.Answers.EMPTY) || !isGranted(list);
    }

    /** Up to so many of the items with higher ids that the caller may see, ascending. */
    static List<Item> visibleAfter(SpList list, int id, int limit) {
        List<Item> visible = new ArrayList<>();
        for (int after = id; visible.size() < limit; ) {
            List<Item> next = list.store.after(after, limit - visible.size());
            if (next.isEmpty()) {
                break;
            }
            next.stream().filter(item -> !list.hides(item.id())).forEach(visible::add);
            after = next.get(next.size() - 1).id();
        }
        return visible;
    }

    private static boolean isGranted(SpList list) {
        return list.site().tenant().access().reaches(list);
    }
}
