package io.spsync.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.core.destination.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tables, rows and steps that tests of destinations share. */
public final class Samples {
    public static final Table ITEMS = new Table(
            "items",
            List.of(
                    Column.required("id", DataType.INTEGER),
                    Column.nullable("title", DataType.TEXT),
                    Column.nullable("hours", DataType.FLOAT)),
            1);
    public static final Table TAGS = new Table(
            "items__tags",
            List.of(
                    Column.required("id", DataType.INTEGER),
                    Column.required("ordinal", DataType.INTEGER),
                    Column.nullable("tag", DataType.SHORT_TEXT)),
            2);
    static final Table USERS = new Table(
            TableRole.USERS_TABLE,
            List.of(Column.required("id", DataType.GUID), new Column("login", DataType.TEXT, Column.Constraint.UNIQUE)),
            1);

    private Samples() {}

    public static Row item(long id, @Nullable String title) {
        return Row.of(id, title, id / 2.0);
    }

    /** Both ends included. */
    public static List<Row> items(long first, long last, String title) {
        return LongStream.rangeClosed(first, last)
                .mapToObj(id -> item(id, title))
                .toList();
    }

    public static Row tag(long id, long ordinal, String tag) {
        return Row.of(id, ordinal, tag);
    }

    /** Both ends included. */
    public static List<Row> keys(long first, long last) {
        return LongStream.rangeClosed(first, last).mapToObj(id -> Row.of(id)).toList();
    }

    static DestinationFactory factory(String kind) {
        return DestinationFactory.installed().stream()
                .filter(installed -> installed.kind().equals(kind))
                .findAny()
                .orElseThrow(() -> new AssertionError("The kind " + kind + " is not on the class path"));
    }

    public static Destination openWith(StoreFixture store, Table... tables) {
        Destination destination = store.open();
        Arrays.stream(tables).forEach(destination::evolve);
        return destination;
    }

    public static void commit(Destination destination, Write... writes) {
        destination.commit(new Batch(List.of(writes), List.of()));
    }

    public static void saveState(Destination destination, String key, long expectedRevision, @Nullable String value) {
        destination.commit(new Batch(List.of(), List.of(new StateChange(key, expectedRevision, value))));
    }

    /** The table's columns as the store's own client reads them. */
    public static List<Row> stored(StoreFixture store, Table table) {
        return store.rows(table.name()).stream()
                .map(row -> Row.of(table.columnNames().stream().map(row::get).toArray()))
                .toList();
    }

    public static List<Row> scanned(Destination destination, Table table) {
        List<Row> rows = new ArrayList<>();
        destination.scan(table, rows::add);
        return rows;
    }

    public static SyncException failure(ErrorCode expected, Runnable action) {
        SyncException failure = catchThrowableOfType(SyncException.class, action::run);
        assertThat(failure).as("a failure with %s", expected).isNotNull();
        assertThat(failure.code()).as(failure.problem()).isEqualTo(expected);
        return failure;
    }

    /** Starts the work on so many threads at one moment, and gives each thread's result. */
    public static <T> List<T> together(int threads, IntFunction<T> work) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        CyclicBarrier start = new CyclicBarrier(threads);
        try {
            List<Future<T>> running = IntStream.range(0, threads)
                    .mapToObj(thread -> pool.submit(() -> {
                        start.await();
                        return work.apply(thread);
                    }))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> future : running) {
                results.add(future.get(5, TimeUnit.MINUTES));
            }
            return results;
        } catch (ExecutionException | InterruptedException | TimeoutException failed) {
            throw new AssertionError(failed);
        } finally {
            pool.shutdownNow();
        }
    }
}
