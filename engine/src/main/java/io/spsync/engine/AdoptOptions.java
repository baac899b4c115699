package io.spsync.engine;

import org.jspecify.annotations.Nullable;

/**
 * Which copied lists to hand to their successors. Without any choice, each that the config no longer finds goes to the
 * new list that plainly stands in its place.
 *
 * @param list a copied list's internal name, title, id or table
 * @param site the address or id of the site that it was copied from
 * @param successor the new list's internal name, title, id or address, or its site's address
 * @param force whether to go ahead although the old list may still exist, or although something would be lost or exposed
 */
public record AdoptOptions(
        @Nullable String list,
        @Nullable String site,
        @Nullable String successor,
        boolean force) {
    public static final AdoptOptions DEFAULT = new AdoptOptions(null, null, null, false);

    public AdoptOptions forced() {
        return new AdoptOptions(list, site, successor, true);
    }
}
