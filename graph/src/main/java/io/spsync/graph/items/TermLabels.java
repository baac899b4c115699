package io.spsync.graph.items;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.Site;
import io.spsync.core.source.Value;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the labels of terms that came with their number instead, in the site collection's hidden list of terms. */
final class TermLabels {
    private final GraphClient client;
    private final String path;
    private final int[] indexes;
    private final Map<UUID, Optional<String>> labels = new HashMap<>();
    private boolean denied;

    TermLabels(GraphClient client, ReadPlan plan) {
        Site site = plan.list().site();
        this.client = client;
        this.path = "/sites/" + site.host() + "," + site.collectionId() + "/lists/TaxonomyHiddenList/items/";
        this.indexes = IntStream.range(0, plan.columns().size())
                .filter(i -> plan.columns().get(i).type().kind() == ColumnKind.TERM)
                .toArray();
    }

    void fill(List<RawItem> rows) {
        for (int index : indexes) {
            rows.forEach(row -> row.values[index] = labelled(row.values[index]));
        }
    }

    private @Nullable Value labelled(@Nullable Value value) {
        if (value instanceof Value.Many many) {
            return new Value.Many(many.elements().stream().map(this::one).toList());
        }
        return value == null ? null : one(value);
    }

    private Value one(Value value) {
        if (value instanceof Value.Flawed flawed && flawed.salvage() instanceof Value.Term term) {
            int number = ValueParser.id(
                    GraphJson.member(GraphJson.parse(flawed.raw()), "WssId").asText());
            return labels.computeIfAbsent(term.id(), id -> ask(number, id))
                    .<Value>map(label -> new Value.Term(label, term.id()))
                    .orElse(value);
        }
        return value;
    }

    /** That a term's number is its item's id is not documented, so the item must name the same term. */
    private Optional<String> ask(int number, UUID id) {
        JsonNode fields = item(number).path("fields");
        return id.equals(GraphJson.guid(fields.path("IdForTerm").asText()))
                ? Optional.ofNullable(GraphJson.text(fields.path("Term")))
                        .or(() -> Optional.ofNullable(GraphJson.text(fields.path("Title"))))
                : Optional.empty();
    }

    private JsonNode item(int number) {
        if (denied || number == ValueParser.NO_ID) {
            return MissingNode.getInstance();
        }
        try {
            return client.get(path + number + "?" + ListRequests.FIELDS);
        } catch (GraphFailure failure) {
            // A label is not worth the list's rows, and the daily read asks for it again.
            if (failure.kind() == GraphFailure.Kind.THROTTLED) {
                throw failure;
            }
            denied = failure.kind() != GraphFailure.Kind.NOT_FOUND;
            return MissingNode.getInstance();
        }
    }
}
