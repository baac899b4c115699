package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Views;
import io.spsync.testkit.store.StoreFixture;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A destination behind an {@link Interceptor}, with other limits on its commits, and with its comments kept in the world. */
record InterceptedDestination(Destination inner, World world, Capabilities.Commits commits, Interceptor interceptor)
        implements Destination {
    @Override
    public Capabilities capabilities() {
        Capabilities own = inner.capabilities();
        return new Capabilities(
                own.names(),
                own.values(),
                commits,
                own.locking(),
                Capabilities.Reporting.VIEWS_AND_COMMENTS,
                own.search());
    }

    @Override
    public String location() {
        return inner.location();
    }

    @Override
    public Optional<Destination.Lock> tryLock(String name) {
        interceptor.beforeRead();
        return inner.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        interceptor.beforeRead();
        return inner.state(keyPrefix);
    }

    @Override
    public Optional<StoredTable> describe(String table) {
        interceptor.beforeRead();
        return inner.describe(table);
    }

    @Override
    public void evolve(Table table) {
        table.columns().forEach(column -> world.types.put(table.name() + "." + column.name(), column.type()));
        interceptor.evolve(table, inner::evolve);
    }

    @Override
    public void checkFits(Table table) {
        inner.checkFits(table);
    }

    @Override
    public void drop(String table) {
        if (world.running && !table.endsWith("__permissions")) {
            throw new AssertionError("A run dropped " + table);
        }
        interceptor.drop(table, name -> {
            inner.drop(name);
            world.comments.remove(name);
        });
    }

    @Override
    public void commit(Batch batch) {
        interceptor.commit(batch, inner::commit);
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        interceptor.beforeRead();
        return inner.read(table, prefixes);
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        interceptor.beforeRead();
        inner.scan(table, prefix, visitor);
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        interceptor.beforeRead();
        inner.scan(table, visitor);
    }

    @Override
    public boolean hasRows(Table table, Row prefix) {
        interceptor.beforeRead();
        return inner.hasRows(table, prefix);
    }

    @Override
    public void finish(List<Table> tables) {
        interceptor.beforeRead();
        inner.finish(tables);
    }

    @Override
    public void expunge(List<String> tables) {
        interceptor.beforeRead();
        inner.expunge(tables);
    }

    @Override
    public Optional<Views> views() {
        return inner.views().map(views -> new Views() {
            @Override
            public void put(View view) {
                interceptor.show(view, views::put);
            }

            @Override
            public void drop(String name) {
                interceptor.drop(name, views::drop);
            }
        });
    }

    @Override
    public Optional<Comments> comments() {
        return Optional.of((table, ofTable, ofColumns) -> {
            Map<String, String> all = new TreeMap<>(ofColumns);
            all.put(StoreFixture.TABLE_ITSELF, ofTable);
            interceptor.comment(table, all, comments -> comment(table, comments));
            return List.of();
        });
    }

    private void comment(String table, Map<String, String> comments) {
        if (inner instanceof InterceptedDestination next) {
            next.interceptor.comment(table, comments, passed -> next.comment(table, passed));
        } else {
            world.comments.computeIfAbsent(table, unused -> new TreeMap<>()).putAll(comments);
        }
    }

    @Override
    public void close() {
        inner.close();
    }
}
