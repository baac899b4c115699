package io.spsync.sandbox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The addresses that a tenant's sites have left. Callers hold the tenant's lock. */
final class FormerAddresses {
    /** @param redirect the site that SharePoint leaves at the old address */
    record Entry(Site moved, Site redirect) {}

    private final Map<String, Entry> byAddress = new HashMap<>();
    private final List<String> hosts = new ArrayList<>();

    /** Call it while the site still has the address. */
    void leave(Site site) {
        byAddress.put(key(site.tenant().host(), site.path()), new Entry(site, site.redirectSite()));
    }

    void leaveHost(String host) {
        hosts.add(host);
    }

    boolean hadHost(String host) {
        return hosts.stream().anyMatch(host::equalsIgnoreCase);
    }

    Optional<Entry> at(String host, String path) {
        return Optional.ofNullable(byAddress.get(key(host, path)));
    }

    List<Site> redirectSites() {
        return byAddress.values().stream().map(Entry::redirect).toList();
    }

    private static String key(String host, String path) {
        return (host + path).toLowerCase(Locale.ROOT);
    }
}
