package io.spsync.sandbox;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The versions that a list retains of its items. Each edit makes one. */
public final class ItemVersions {
    private final SpList list;
    private final Map<Integer, List<Item>> earlier = new HashMap<>();
    private volatile int limit = 500;

    ItemVersions(SpList list) {
        this.list = list;
    }

    /** How many are served of each item, the current one included. 1 is a list without versioning. */
    public ItemVersions keep(int newest) {
        limit = newest;
        return this;
    }

    /** Every version that the item has had, oldest first, whatever the limit. */
    public List<Item> of(Item current) {
        List<Item> all = new ArrayList<>(
                list.site().tenant().locked(() -> List.copyOf(earlier.getOrDefault(current.id(), List.of()))));
        all.add(current);
        return all;
    }

    void superseded(Item item) {
        earlier.computeIfAbsent(item.id(), id -> new ArrayList<>()).add(item);
    }

    void rewrite(UnaryOperator<Item> change) {
        earlier.values().forEach(versions -> versions.replaceAll(change));
    }

    /** Newest first. */
    Reply answer(RouteCall call, Item current) {
        Query query = call.query("$expand", "$top", "$skiptoken");
        List<Item> all = of(current);
        String scope = list.graphPath() + "/items/" + current.id() + "/versions";
        int retained = Math.min(limit, all.size());
        int from = Tokens.position(scope, query);
        int to = Math.min(retained, from + query.pageSize(call.tenant()));
        boolean expanded = query.expand("fields").containsKey("fields");
        List<String> names = list.switches.is(Switch.VersionFields.NAMES_ONLY)
                ? Stream.concat(Stream.of("id"), list.columns().stream().map(Column::name))
                        .toList()
                : List.of();
        var fields = new FieldsWriter(list, names, ItemEndpoint.VERSIONS);
        Map<String, String> link = to < retained ? Tokens.nextLink(call, scope, to) : Map.of();
        return Reply.page(call.context(list, "items('" + current.id() + "')/versions"), link, out -> {
            for (int number = all.size() - from; number > all.size() - to; number--) {
                Item version = all.get(number - 1);
                out.writeStartObject();
                writeEnvelope(
                        out,
                        version.modified(),
                        list.publishing().stage(version).label());
                if (expanded) {
                    out.writeFieldName("fields");
                    fields.write(out, version, "\"" + version.eTag() + "\"");
                }
                out.writeEndObject();
            }
        });
    }

    private void writeEnvelope(JsonGenerator out, Item.Stamp stamp, String label) throws IOException {
        Duration shift = Duration.ofHours(list.switches.is(Switch.VersionTimes.SHIFTED) ? 8 : 0);
        out.writeStringField("id", label);
        out.writeStringField("lastModifiedDateTime", stamp.at().plus(shift).toString());
        out.writeObjectFieldStart("lastModifiedBy");
        ItemJsonWriter.writeUser(out, stamp.by());
        out.writeEndObject();
    }
}
