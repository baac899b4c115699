package io.spsync.graph.items;

import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import io.spsync.graph.http.GraphClient;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lookup texts as the list's own items show them, for a target that cannot be read. Read once, when first needed. */
final class OwnTexts implements AutoCloseable {
    private final List<SourceColumn> columns;
    private final Function<SourceColumn, ShownColumn> shown;
    private final ListRequests requests;
    private final boolean overLookupLimit;
    private final Consumer<String> warnings;
    private final Spill<String> texts = new Spill<>();
    private boolean loaded;

    OwnTexts(
            GraphClient client,
            SourceList list,
            List<SourceColumn> columns,
            Function<SourceColumn, ShownColumn> shown,
            boolean overLookupLimit,
            Consumer<String> warnings) {
        this.columns = columns;
        this.shown = shown;
        this.requests = new ListRequests(client, list.site(), list.id(), FieldsParser.only(columns));
        this.overLookupLimit = overLookupLimit;
        this.warnings = warnings;
    }

    /** Empty when no item points at that id. */
    Optional<Value> lookup(SourceColumn column, int id) {
        if (!loaded) {
            load();
            loaded = true;
        }
        return Optional.ofNullable(texts.get(key(column, id)))
                .map(entry -> shown.apply(column).lookup(id, entry));
    }

    private void load() {
        warnings.accept("The list that lookup '" + columns.get(0).title() + "' points at is empty or cannot be read, so"
                + " its text takes a pass over this whole list on every run. Read access to that list would spare it.");
        String selection = ListRequests.fields(columns.stream()
                .flatMap(column -> column.type().multiple()
                        ? Stream.of(column.name())
                        : Stream.of(column.name(), column.name() + "LookupId")));
        requests.walk(
                requests.listing(overLookupLimit ? "$select=id" : selection, ListRequests.PAGE_SIZE),
                page -> (overLookupLimit ? requests.byId(page.ids(), selection) : page.rows()).forEach(this::take));
    }

    private void take(RawItem row) {
        for (int i = 0; i < columns.size(); i++) {
            for (Value value : Lookups.elements(row.values[i])) {
                if (value instanceof Value.Lookup lookup) {
                    texts.put(
                            key(columns.get(i), lookup.id()),
                            shown.apply(columns.get(i)).entryOfText(lookup.text()));
                }
            }
        }
    }

    private static String key(SourceColumn column, int id) {
        return column.name() + " " + id;
    }

    @Override
    public void close() {
        texts.close();
    }
}
