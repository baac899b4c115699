package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.KnownSite;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteUrls;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Narrows a run to the site that {@code --site} names. */
record SiteFilter(SiteAddress address, String siteId) {
    /** A site that no longer answers is known by the address that it was copied from. */
    static SiteFilter of(SelectionContext context, String url) {
        SiteAddress address = new SiteAddress.Url(url);
        try {
            return new SiteFilter(address, context.cache().site(address).id()).orCopied(context);
        } catch (SyncException failure) {
            return copiedFrom(context, address).findFirst().orElseThrow(() -> failure);
        }
    }

    /** Subsites are found from the top of their collection. */
    boolean mayLeadTo(String otherId) {
        return Site.collectionOf(otherId).equals(Site.collectionOf(siteId));
    }

    List<ListSelection> apply(FoundLists found, List<ListSelection> lists) {
        Set<String> urls = found.entries().stream()
                .flatMap(entry -> entry.known().stream())
                .filter(site -> Site.isSame(site.id(), siteId))
                .map(KnownSite::url)
                .collect(Collectors.toSet());
        // A failure of a whole entry may be why the site was not found.
        List<ListSelection> own = lists.stream()
                .filter(list -> urls.contains(list.name().siteUrl())
                        || (urls.isEmpty() && list.name().title().isEmpty()))
                .toList();
        if (urls.isEmpty() && own.isEmpty()) {
            throw SyncException.config(
                    "The config does not name the site " + address.shown() + ".",
                    "Name one of the sites that `spsync discover` shows.");
        }
        return own;
    }

    /** A site that has moved leaves a redirect site with another id at its old address. */
    private SiteFilter orCopied(SelectionContext context) {
        return context.statesOf(siteId).isEmpty()
                ? copiedFrom(context, address).findFirst().orElse(this)
                : this;
    }

    private static Stream<SiteFilter> copiedFrom(SelectionContext context, SiteAddress address) {
        String url = SiteUrls.comparable(address.text());
        return context.states().stream()
                .filter(state -> state.identity().siteUrl().equalsIgnoreCase(url))
                .map(state -> new SiteFilter(address, state.identity().siteId()));
    }
}
