package io.spsync.engine.select;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SourceList;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The site, and the list in it, that an entry of the config stands for. Once it has been copied, that is the same site
 * wherever it is now, and never another that has taken its address.
 */
final class FollowedSite {
    /** How an address may answer once its site has left. An outage says nothing about that. */
    private static final Set<ErrorCode> REFUSALS =
            Set.of(ErrorCode.NOT_FOUND, ErrorCode.ACCESS_DENIED, ErrorCode.SOURCE_REPLY, ErrorCode.CONFIG);

    private final SiteAddress address;
    private final ConfiguredSite entry;
    private final SourceCache cache;
    private final List<String> warnings = new ArrayList<>();
    private final Site site;
    private final List<ListState> copied;
    private final List<SourceList> visible;
    private final SiteOrigin origin;

    /** @param byAddress false if the address no longer gives the site, so that its stored id had to */
    private record Found(Site site, boolean byAddress) {}

    FollowedSite(SiteRule rule, SourceCache cache, List<ListState> states) {
        this.address = rule.address();
        this.entry = new ConfiguredSite(rule);
        this.cache = cache;
        List<SiteOrigin> remembered = entry.remembered(states);
        Found found = find(remembered);
        site = found.site();
        copied = copiedFrom(site, states);
        visible = cache.lists(site);
        String pastedBefore = remembered.stream()
                .filter(before -> Site.isSame(before.siteId(), found.site().id()))
                .map(SiteOrigin::pasted)
                .findFirst()
                .orElse("");
        SiteOrigin first = firstOrigin(site, copied);
        origin = new SiteOrigin(
                first.siteId(),
                first.firstUrl(),
                entry.digest(),
                found.byAddress() ? pasted(pastedBefore) : pastedBefore,
                "");
        if (address instanceof SiteAddress.Id
                ? !address.text().replace(" ", "").equalsIgnoreCase(site.id())
                : !found.byAddress() && !entry.liesAt(site.url())) {
            warnMoved();
        }
    }

    ResolvedSite resolved() {
        List<ListState> own =
                copied.stream().filter(state -> !SiteOrigin.of(state).inGroup()).toList();
        return new ResolvedSite(site, origin, entry.prefix(origin.firstUrl()), own, visible, warnings);
    }

    static boolean isRefusal(SyncException failure) {
        return REFUSALS.contains(failure.code());
    }

    /** With the id and address that the site had when it was first copied. */
    static SiteOrigin firstOrigin(Site site, List<ListState> copied) {
        return copied.stream()
                .max(Comparator.comparingLong(state -> state.lastCurrent()))
                .map(SiteOrigin::of)
                .orElse(new SiteOrigin(site.id(), site.url(), "", "", ""));
    }

    private Found find(List<SiteOrigin> remembered) {
        Site atAddress;
        try {
            atAddress = cache.site(address);
        } catch (SyncException failure) {
            if (remembered.isEmpty() || address instanceof SiteAddress.Id || !isRefusal(failure)) {
                throw failure;
            }
            return byStoredId(remembered.get(0)).orElseThrow(() -> failure);
        }
        if (remembered.isEmpty()
                || remembered.stream().anyMatch(before -> Site.isSame(before.siteId(), atAddress.id()))) {
            return new Found(atAddress, true);
        }
        return byStoredId(remembered.get(0))
                .orElseThrow(
                        () -> new SyncException(
                                ErrorCode.NOT_FOUND,
                                "The site that was copied from " + address.shown()
                                        + " is gone, or this sign-in may no longer see it. That address now leads to another"
                                        + " site, which was not copied, and the tables are kept.",
                                "Restore the site or the grant. If the other site replaces it, run `spsync adopt CONFIG`, which keeps the old rows as deleted rows. To copy it beside them, give the entry another prefix."));
    }

    private Optional<Found> byStoredId(SiteOrigin before) {
        try {
            return Optional.of(new Found(cache.site(new SiteAddress.Id(before.siteId())), false));
        } catch (SyncException failure) {
            if (isRefusal(failure)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** A list's own URL can change too, and another list can take the old one. */
    private String pasted(String before) {
        if (site.pastedListId() != null) {
            return site.pastedListId().toString();
        }
        String path = site.pastedPath();
        if (path == null) {
            return "";
        }
        Optional<SourceList> atPath = visible.stream()
                .filter(list -> ServerPaths.within(path, list.path()))
                .max(Comparator.comparingInt(list -> list.path().length()));
        Optional<SourceList> same = shown(before);
        if (same.isPresent() && !same.equals(atPath)) {
            warnings.add("List '" + same.get().title() + "' has moved from " + address.shown()
                    + ", and is still copied into the same tables. Change the url in the config to "
                    + same.get().url() + ".");
        }
        return same.or(() -> atPath).map(list -> list.id().toString()).orElse(before.isEmpty() ? path : before);
    }

    private void warnMoved() {
        String update = address instanceof SiteAddress.Id
                ? "id in the config to " + site.id()
                : "url in the config to "
                        + (origin.pasted().isEmpty()
                                ? site.url()
                                : shown(origin.pasted()).map(SourceList::url).orElse("the list's new address"));
        warnings.add(address.shown() + " no longer leads to the site that was copied from it. That site is at "
                + site.url() + ", and is still copied into the same tables. Change the " + update + "."
                + (address instanceof SiteAddress.Id
                        ? ""
                        : " Another site at the old address is copied only by an entry with a prefix of its own."));
    }

    private Optional<SourceList> shown(String listId) {
        return visible.stream()
                .filter(list -> list.id().toString().equals(listId))
                .findFirst();
    }

    /** A site that was copied afresh after its host changed has lists under two ids, and the present one counts. */
    static List<ListState> copiedFrom(Site site, List<ListState> states) {
        String id = states.stream()
                .map(state -> state.identity().siteId())
                .filter(stored -> Site.isSame(stored, site.id()))
                .max(Comparator.comparing(site.id()::equals))
                .orElse(null);
        return states.stream()
                .filter(state -> Objects.equals(state.identity().siteId(), id))
                .toList();
    }
}
