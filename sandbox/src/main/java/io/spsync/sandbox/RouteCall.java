package io.spsync.sandbox;

import java.util.ArrayList;
import java.util.Set;
import java.util.UUID;

/**
 * A request with what is needed to answer it.
 *
 * @param root the version root that links point to
 */
record RouteCall(Tenant tenant, String root, Request request) {
    private static final UUID REQUEST_IDS = Ids.guid("request");

    String requestId() {
        return Ids.child(REQUEST_IDS, request.number()).toString();
    }

    String context(String fragment) {
        return root + "/$metadata#" + fragment;
    }

    String context(Site site, String rest) {
        return context("sites('" + site.id().replace(",", "%2C") + "')/" + rest);
    }

    String context(SpList list, String rest) {
        return context(list.site(), "lists('" + list.id() + "')/" + rest);
    }

    /** Parses the query, refusing any option but these. */
    Query query(String... allowed) {
        return new Query(request.query(), Set.of(allowed));
    }

    /** This request's URL with one option set, and the others repeated as they came. */
    String link(String option, String value) {
        var kept = new ArrayList<String>();
        for (String pair : request.query().split("&")) {
            String name = Query.name(pair);
            if (!pair.isEmpty() && !name.equals(option) && !name.equals(Query.NONCE)) {
                kept.add(pair);
            }
        }
        kept.add(option + "=" + value);
        return root + request.rawPath() + "?" + String.join("&", kept);
    }
}
