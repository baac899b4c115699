package io.spsync.search.documents;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.core.destination.lease.StateRecords;
import io.spsync.core.destination.whole.WholeRowDestination;
import io.spsync.core.destination.whole.WholeRowStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the services have in common: schema changes and state records. */
public final class DocumentStore implements WholeRowStore, StateRecords {
    private static final Pattern PUNCTUATION = Pattern.compile("[\\p{ASCII}&&\\W]");

    private final SearchClient endpoint;
    private final IndexCatalog catalog;
    private final Documents documents;
    private volatile boolean stateSeen;

    public DocumentStore(SearchClient endpoint, IndexCatalog catalog, Documents documents) {
        this.endpoint = endpoint;
        this.catalog = catalog;
        this.documents = documents;
    }

    /** Fails unless the service answers and will do. */
    public Destination open(Capabilities capabilities, DestinationSettings settings) {
        try {
            catalog.checkService();
        } catch (SyncException failure) {
            close();
            throw failure;
        }
        return new WholeRowDestination(
                capabilities, DestinationState.leased(this, endpoint.location(), settings), this);
    }

    @Override
    public List<StateRecord> startingWith(String keyPrefix) {
        return fromState(() -> documents.state(keyPrefix))
                .filter(record -> record.key().startsWith(keyPrefix))
                .toList();
    }

    @Override
    public boolean change(StateChange change) {
        if (change.expectedRevision() != StateChange.ABSENT) {
            return own(StateRecord.TABLE).isPresent() && documents.change(change);
        }
        if (change.value() == null) {
            return read(change.key()).isEmpty();
        }
        evolve(StateRecord.SHAPE);
        return documents.change(change);
    }

    @Override
    public Optional<StateRecord> read(String key) {
        return fromState(() -> documents.read(StateRecord.SHAPE, List.of(Row.of(key))))
                .findAny();
    }

    @Override
    public void read(Table whole, List<Row> prefixes, Consumer<Row> visitor) {
        if (!prefixes.isEmpty()) {
            documents.read(whole, prefixes).forEach(visitor);
        }
    }

    @Override
    public Optional<Table> table(String name) {
        return catalog.shape(name).map(IndexShape::table);
    }

    @Override
    public boolean isEmpty(Table whole) {
        return documents.isEmpty(whole.name());
    }

    @Override
    public void checkFits(Table table) {
        if (PUNCTUATION
                .matcher(table.name() + String.join("", table.columnNames()))
                .find()) {
            throw SyncException.refused(
                    "A name in " + table.name() + " is past the limit of letters, digits and underscores.",
                    "Rename the table or the column.");
        }
    }

    /** Text needs no widening, as no service here limits its length. */
    @Override
    public void evolve(Table table) {
        Optional<IndexShape> stored = own(table.name());
        while (stored.isEmpty() || !stored.get().lacking(table).isEmpty()) {
            Optional<IndexShape> before = stored;
            SyncException failure = endpoint.unavailable("show the new fields of " + table.name());
            try {
                before.ifPresentOrElse(
                        shape -> catalog.add(table.name(), shape.lacking(table)), () -> catalog.create(table));
            } catch (SyncException refusal) {
                // It stands unless a rival has got further meanwhile.
                failure = refusal;
            }
            stored = own(table.name());
            if (stored.equals(before)) {
                throw failure;
            }
        }
        catalog.prepare(table);
    }

    @Override
    public void drop(String table) {
        catalog.drop(table);
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        documents.put(whole, rows);
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        documents.delete(whole, keys);
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        // A document that someone added without a key is no row.
        Consumer<Row> keyed = row -> {
            if (row.startsWith(prefix) && IntStream.range(0, whole.keySize()).allMatch(i -> row.get(i) != null)) {
                visitor.accept(row);
            }
        };
        if (prefix.size() == 0) {
            documents.scan(whole, keyed);
        } else {
            documents.scan(whole, prefix, keyed);
        }
    }

    @Override
    public void close() {
        endpoint.close();
    }

    /** Once the state's table has been seen, only a refusal is a reason to look for it again. */
    private Stream<StateRecord> fromState(Supplier<List<Row>> reading) {
        if (stateSeen) {
            try {
                return reading.get().stream().map(DocumentStore::stateRecord);
            } catch (SyncException failure) {
                failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            }
        }
        boolean exists = own(StateRecord.TABLE).isPresent();
        stateSeen = exists;
        return exists ? reading.get().stream().map(DocumentStore::stateRecord) : Stream.empty();
    }

    private Optional<IndexShape> own(String table) {
        Optional<IndexShape> shape = catalog.shape(table);
        if (shape.isPresent() && !shape.get().ours()) {
            throw SyncException.refused(
                    "The index " + endpoint.index(table) + " was not made by SPSync.",
                    "Remove it, or set destination.dataset_name to give SPSync's indexes a prefix.");
        }
        return shape;
    }

    private static StateRecord stateRecord(Row row) {
        if (row.get(0) == null || row.get(1) == null || row.get(2) == null) {
            throw new SyncException(
                    ErrorCode.STATE_FORMAT,
                    "A document in " + StateRecord.TABLE + " lacks its key, revision or value.",
                    "Remove that document, then run again.");
        }
        return StateRecord.of(row);
    }
}
