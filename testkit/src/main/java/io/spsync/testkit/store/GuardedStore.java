package io.spsync.testkit.store;

import io.spsync.core.Secret;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryScope;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A store with tables in and out of a scope, and the guarded queries on it, under the account that its grants make. */
public final class GuardedStore implements AutoCloseable {
    public static final QueryLimits LIMITS = new QueryLimits(Duration.ofSeconds(60), 5, 1000);
    public static final String HIDDEN = "hidden-value";
    public static final Table ITEMS = table("items", "title", "salary");

    /** The list 2 has no title to show, and the list 3 no rows. */
    public static final QueryScope SCOPE = new QueryScope(
            List.of(new QueryScope.Shown(
                    "items",
                    List.of(new QueryScope.Field("id", Set.of()), new QueryScope.Field("title", Set.of(2))),
                    Set.of(1, 2))),
            "id");

    private static final String PASSWORD = "agent-Password-1";

    private final JdbcFixture store;
    private final DestinationFactory factory;
    private final String account = "agent_" + UUID.randomUUID().toString().substring(0, 8);
    private final GuardedQueries queries;

    public GuardedStore(String kind, JdbcFixture store) {
        this.store = store;
        factory = Samples.factory(kind);
        try (Destination destination = store.open()) {
            for (Table table : List.of(ITEMS, table("theirs", "title", "salary"))) {
                destination.evolve(table);
                List<Row> rows = List.of(Row.of(1L, "Größe", HIDDEN), Row.of(2L, "b", HIDDEN), Row.of(3L, "c", HIDDEN));
                destination.commit(new Batch(List.of(Write.upsert(table, rows)), List.of()));
            }
            Samples.saveState(destination, "cursor", 0, HIDDEN);
        }
        String connection = store.options().getOrDefault("connection", "");
        queries = under(connection.replaceFirst("//[^@/]*@", "//" + account + ":" + PASSWORD + "@"));
        grant();
    }

    public JdbcFixture store() {
        return store;
    }

    public GuardedQueries queries() {
        return queries;
    }

    public String account() {
        return account;
    }

    public GuardedQueries under(String connection) {
        return factory.queries(new DestinationSettings(store.options(), Path.of(""), true), new Secret(connection))
                .orElseThrow();
    }

    public void grant() {
        queries.grants(account, SCOPE).forEach(grant -> store.execute(grant.replace("<password>", PASSWORD)));
    }

    @Override
    public void close() {
        if (queries.needsAccount()) {
            store.execute((factory.kind().equals("postgres") ? "DROP OWNED BY " + account + "; " : "") + "DROP USER "
                    + account);
        }
        store.close();
    }

    private static Table table(String name, String first, String second) {
        return new Table(
                name,
                List.of(
                        Column.required("id", DataType.INTEGER),
                        Column.nullable(first, DataType.SHORT_TEXT),
                        Column.nullable(second, DataType.SHORT_TEXT)),
                1);
    }
}
