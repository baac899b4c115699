package io.spsync.engine.features.permissions;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Grant;
import io.spsync.core.source.PublishedItems;
import io.spsync.core.source.Source;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.sync.PlannedList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Works out who may read stored items: SharePoint's grants, less those whom the list's settings hide an item from. */
public record ReaderResolver(PlannedList list) {

    boolean moderated() {
        return list.layout().versioning().moderated();
    }

    public List<ItemGrants> read(List<Integer> ids, Consumer<String> warnings) {
        Source source = list.context().source();
        SelectedList selected = list.selected();
        Map<Integer, List<Grant>> grants = new HashMap<>(source.grants(selected.list(), ids, warnings));
        ErasedPeople erased = ErasedPeople.read(list.context().store());
        grants.replaceAll((id, all) ->
                all.stream().filter(grant -> !erased.isGrantee(grant)).toList());
        PublishedItems published = selected.readersSeeAll()
                ? source.published(
                        selected.list(),
                        ids.stream().filter(grants::containsKey).toList(),
                        moderated())
                : PublishedItems.NONE;
        Map<Integer, Row> rows = rows(ids);
        int etag = columns().indexOf(StandardColumns.ETAG);
        Map<Integer, Author> authors = authors(rows);
        return ids.stream()
                .map(id -> {
                    ItemGrants all =
                            new ItemGrants(id, published.gone().contains(id) ? null : grants.get(id), authors.get(id));
                    Row row = rows.get(id);
                    // What was published may be a later version than the one that is stored.
                    return row != null
                                    && Objects.toString(row.get(etag), "")
                                            .equals(published.etags().get(id))
                            ? all
                            : all.authorAndOwners();
                })
                .toList();
    }

    /** From grants that were resolved and stored earlier. It asks SharePoint nothing. */
    public List<ItemGrants> of(List<Integer> ids, Map<Integer, List<Grant>> stored) {
        Map<Integer, Author> authors = authors(rows(ids));
        return ids.stream()
                .map(id -> new ItemGrants(id, stored.get(id), authors.get(id)))
                .toList();
    }

    private Map<Integer, Row> rows(List<Integer> ids) {
        return list.items().readMain(columns(), ids);
    }

    private Table columns() {
        return list.layout().main().select(List.of(StandardColumns.ETAG, StandardColumns.AUTHOR_ID));
    }

    private Map<Integer, Author> authors(Map<Integer, Row> rows) {
        if (list.layout().omits(StandardColumns.AUTHOR_ID) || list.layout().masks(StandardColumns.AUTHOR_ID)) {
            return Map.of();
        }
        int authorId = columns().indexOf(StandardColumns.AUTHOR_ID);
        Map<UUID, Author> people = new HashMap<>();
        UsersTable.read(
                        list.destination(),
                        List.of("login", "display_name"),
                        rows.values().stream().flatMap(row -> Stream.ofNullable(row.get(authorId, UUID.class))))
                .forEach(user -> {
                    String login = user.get(1, String.class);
                    // The system account, and a person who could not be resolved, have no name that anyone signs in
                    // with.
                    if (login != null && login.contains("@")) {
                        people.put(user.require(0, UUID.class), new Author(login, user.get(2, String.class)));
                    }
                });
        Map<Integer, Author> authors = new HashMap<>();
        rows.forEach((id, row) -> authors.compute(id, (same, none) -> people.get(row.get(authorId, UUID.class))));
        return authors;
    }
}
