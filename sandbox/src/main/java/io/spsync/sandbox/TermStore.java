package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tenant's terms, as far as lists show them. */
public final class TermStore {
    private TermStore() {}

    /** Every item and version shows the new label at once, and delta reports none of them. */
    public static void rename(Tenant tenant, String label, String newLabel) {
        tenant.atomically(() -> tenant.sites().stream()
                .flatMap(site -> site.allLists().stream())
                .forEach(list -> list.columns()
                        .forEach(column -> list.store.rewrite(
                                column.name(), value -> Optional.of(renamed(value, label, newLabel))))));
    }

    private static Stream<Item> everySave(SpList list) {
        return Stream.concat(
                        list.items().stream(),
                        list.store.recycleBin().values().stream().flatMap(List::stream))
                .flatMap(item -> list.versions().of(item).stream());
    }

    private static Value renamed(Value value, String label, String newLabel) {
        if (!(value instanceof Value.Terms terms)) {
            return value;
        }
        return new Value.Terms(terms.terms().stream()
                .map(term -> term.label().equals(label) ? new Value.Term(newLabel, term.id()) : term)
                .toList());
    }

    /** A term's number in a site collection. */
    static int wssId(Value.Term term) {
        return Math.floorMod(term.id().hashCode(), 900_000_000) + 1;
    }

    /** An item of TaxonomyHiddenList, which lies in the top site and has one for each term that items have used. */
    static Reply hiddenItem(RouteCall call, Site site, int wssId) {
        call.query("$expand");
        Tenant tenant = call.tenant();
        if (!tenant.access().reaches(site) || tenant.switches.is(Switch.TermList.FORBIDDEN)) {
            throw GraphError.denied();
        }
        Value.Term term = tenant.sites().stream()
                .filter(each -> !site.isSubsite() && each.collectionId().equals(site.collectionId()))
                .flatMap(each -> each.allLists().stream())
                .flatMap(TermStore::everySave)
                .flatMap(item -> item.values().values().stream())
                .flatMap(value -> value instanceof Value.Terms terms ? terms.terms().stream() : Stream.empty())
                .filter(each -> wssId(each) == wssId)
                .findFirst()
                .orElseThrow(() -> GraphError.notFound("item"));
        ObjectNode item = WireJson.object().put("id", Integer.toString(wssId));
        item.putObject("fields")
                .put("Title", term.label())
                .put("Term", term.label())
                .put("IdForTerm", term.id().toString());
        return Reply.ok(item);
    }
}
