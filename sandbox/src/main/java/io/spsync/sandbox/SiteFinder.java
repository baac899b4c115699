package io.spsync.sandbox;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the site that a request names, by id or by address, present or former. The caller holds the tenant's lock. */
final class SiteFinder {
    private static final String GUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private SiteFinder() {}

    static Site find(Tenant tenant, String id, @Nullable String path) {
        if (id.matches(GUID)) {
            return byIds(tenant, id, null);
        }
        String[] parts = id.split(",", -1);
        String host = id.equals("root") ? tenant.host() : parts[0];
        boolean formerHost = !host.equalsIgnoreCase(tenant.host());
        if (formerHost && !tenant.formerAddresses.hadHost(host)) {
            throw invalidHost();
        }
        if (parts.length == 1) {
            return byPath(tenant, host, path == null ? "" : path.replaceFirst("/$", ""));
        }
        if (parts.length > 3) {
            throw GraphError.notFound("site");
        }
        Site site = byIds(tenant, parts[1], parts.length == 3 ? parts[2] : null);
        if (site.id().regionMatches(true, 0, host + ",", 0, host.length() + 1)) {
            return site;
        }
        return switch (tenant.setting(Switch.OldHostInId.class)) {
            case RESOLVES -> site;
            case REDIRECTS -> throw GraphError.moved();
            case REFUSED -> throw invalidHost();
        };
    }

    private static Site byIds(Tenant tenant, String collection, @Nullable String web) {
        return Stream.concat(
                        tenant.index.inCollection(collection).stream(), tenant.formerAddresses.redirectSites().stream())
                .filter(site -> site.collectionId().toString().equalsIgnoreCase(collection))
                .filter(site -> web == null
                        ? !site.isSubsite()
                        : site.webId().toString().equalsIgnoreCase(web))
                .findFirst()
                .orElseThrow(() -> GraphError.notFound("site"));
    }

    private static Site byPath(Tenant tenant, String host, String path) {
        boolean formerHost = !host.equalsIgnoreCase(tenant.host());
        Site site = (formerHost ? Optional.<Site>empty() : tenant.findSite(path))
                .or(() -> tenant.formerAddresses.at(host, path).flatMap(entry -> atOldAddress(tenant, entry)))
                .orElseThrow(() -> formerHost && tenant.switches.is(Switch.OldAddress.NOTHING)
                        ? invalidHost()
                        : GraphError.notFound("site"));
        AccessRules.admitByPath(site);
        return site;
    }

    private static Optional<Site> atOldAddress(Tenant tenant, FormerAddresses.Entry entry) {
        return switch (tenant.setting(Switch.OldAddress.class)) {
            case SAME_SITE -> Optional.of(entry.moved());
            case REDIRECT_SITE ->
                Optional.of(entry.redirect()).filter(site -> !entry.moved().isSubsite());
            case LOCKED -> throw GraphError.blocked();
            case REDIRECTS -> throw GraphError.moved();
            case NOTHING -> Optional.empty();
        };
    }

    private static GraphError invalidHost() {
        return GraphError.invalid("Invalid hostname for this tenancy");
    }
}
