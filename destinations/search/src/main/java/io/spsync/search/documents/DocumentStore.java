package io.spsync.search.documents;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.ReadOnlyGuard;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.lease.LeaseRecords;
import io.spsync.core.destination.lease.Leases;
import io.spsync.core.destination.whole.WholeRowStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the services have in common: schema changes, state and leases. */
public final class DocumentStore implements WholeRowStore, LeaseRecords {
    private static final Pattern PUNCTUATION = Pattern.compile("[\\p{ASCII}&&\\W]");

    private final Capabilities capabilities;
    private final Documents documents;
    private final boolean readOnly;
    private final Leases leases;
    private volatile boolean stateSeen;

    public DocumentStore(Capabilities capabilities, Documents documents, DestinationSettings settings) {
        this.capabilities = capabilities;
        this.documents = documents;
        this.readOnly = settings.readOnly();
        this.leases = new Leases(this, settings.time());
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public String location() {
        return documents.endpoint().location();
    }

    @Override
    public Optional<Destination.Lock> tryLock(String name) {
        return leases.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        return Leases.without(fromState(() -> documents.state(keyPrefix))
                .filter(record -> record.key().startsWith(keyPrefix))
                .toList());
    }

    @Override
    public boolean changeState(StateChange change) {
        return change(change);
    }

    @Override
    public boolean change(StateChange change) {
        checkWritable();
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
    public List<Row> read(Table whole, List<Row> prefixes) {
        return prefixes.isEmpty() ? List.of() : documents.read(whole, prefixes);
    }

    @Override
    public Optional<Table> table(String name) {
        return documents.shape(name).map(IndexShape::table);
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
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    "A name in " + table.name() + " is past the limit of letters, digits and underscores.",
                    "Rename the table or the column.");
        }
    }

    /** Text needs no widening, as no service here limits its length. */
    @Override
    public void evolve(Table table) {
        checkWritable();
        Optional<IndexShape> stored = own(table.name());
        while (stored.isEmpty() || !stored.get().lacking(table).isEmpty()) {
            Optional<IndexShape> before = stored;
            SyncException failure = documents.endpoint().unavailable("show the new fields of " + table.name());
            try {
                before.ifPresentOrElse(
                        shape -> documents.add(table.name(), shape.lacking(table)), () -> documents.create(table));
            } catch (SyncException refusal) {
                // It stands unless a rival has got further meanwhile.
                failure = refusal;
            }
            stored = own(table.name());
            if (stored.equals(before)) {
                throw failure;
            }
        }
        documents.prepare(table);
    }

    @Override
    public void drop(String table) {
        checkWritable();
        documents.drop(table);
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        checkWritable();
        leases.checkHeld();
        documents.put(whole, rows);
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        checkWritable();
        leases.checkHeld();
        documents.delete(whole, keys);
    }

    @Override
    public void scan(Table whole, Consumer<Row> visitor) {
        documents.scan(whole, keyed(whole, visitor));
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        documents.scan(whole, prefix, keyed(whole, prefix.filter(visitor)));
    }

    /** A document that someone added without a key is no row. */
    private static Consumer<Row> keyed(Table whole, Consumer<Row> visitor) {
        return row -> {
            if (IntStream.range(0, whole.keySize()).allMatch(i -> row.get(i) != null)) {
                visitor.accept(row);
            }
        };
    }

    @Override
    public void close() {
        leases.close();
        documents.endpoint().close();
    }

    /** Once the state's table has been seen, only a refusal is a reason to look for it again. */
    private Stream<StateRecord> fromState(Supplier<List<Row>> reading) {
        if (stateSeen) {
            try {
                return reading.get().stream().map(DocumentStore::stateRecord);
            } catch (SyncException failure) {
                if (failure.code() != ErrorCode.DESTINATION_REFUSED) {
                    throw failure;
                }
            }
        }
        boolean exists = own(StateRecord.TABLE).isPresent();
        stateSeen = exists;
        return exists ? reading.get().stream().map(DocumentStore::stateRecord) : Stream.empty();
    }

    private Optional<IndexShape> own(String table) {
        Optional<IndexShape> shape = documents.shape(table);
        if (shape.isPresent() && !shape.get().ours()) {
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    "The index " + documents.endpoint().index(table) + " was not made by SPSync.",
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

    private void checkWritable() {
        ReadOnlyGuard.check(readOnly, location());
    }
}
