package io.spsync.dataverse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.destination.ReadOnlyGuard;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.destination.lease.Leases;
import io.spsync.http.RestReply;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;

/** The tables of one environment under one prefix. Rows go first and state last, as no transaction holds both. */
final class DataverseDestination implements Destination {
    private final WebApi api;
    private final Names names;
    private final boolean readOnly;
    private final DataverseCatalog catalog;
    private final Customizer customizer;
    private final RowReader reader;
    private final DataverseWriter writer;
    private final DataverseState state;
    private final Leases leases;

    DataverseDestination(WebApi api, Names names, Optional<String> solution, DestinationSettings settings) {
        this.api = api;
        this.names = names;
        this.readOnly = settings.readOnly();
        this.catalog = new DataverseCatalog(api, names);
        this.customizer = new Customizer(api, names, catalog, solution);
        this.reader = new RowReader(api, names, catalog);
        this.writer = new DataverseWriter(api, names, catalog, customizer, reader);
        this.state = new DataverseState(api, names, catalog, customizer, reader);
        this.leases = new Leases(state, settings.time());
    }

    /** So that a wrong address or a missing role shows at once, and never as an empty store. */
    DataverseDestination connected() {
        try {
            RestReply reply = api.send(WebApi.call("GET", "WhoAmI"));
            if (!reply.ok() || !reply.json().has("UserId")) {
                throw api.refusal(reply, "say who is signed in", "Check that connection is the environment's URL.");
            }
            return this;
        } catch (SyncException failure) {
            close();
            throw failure;
        }
    }

    @Override
    public Capabilities capabilities() {
        return DataverseFactory.CAPABILITIES;
    }

    @Override
    public String location() {
        return api.location() + ", under the prefix " + names.prefix();
    }

    @Override
    public Optional<QueryNames> queryNames() {
        return Optional.of(LogicalNames.of(names, table -> catalog.find(table).map(Definition::entitySet)));
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        checkWritable();
        return leases.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        return Leases.without(state.records(keyPrefix));
    }

    @Override
    public Optional<StoredTable> describe(String table) {
        return catalog.fetch(table)
                .map(stored -> new StoredTable(Widening.usableColumns(stored), reader.isEmpty(table, stored)));
    }

    @Override
    public void checkFits(Table table) {
        Attributes.checkFits(table);
    }

    @Override
    public void evolve(Table table) {
        checkWritable();
        customizer.addColumns(table);
        customizer.addKey(table);
        new Widening(catalog, customizer, reader, writer).apply(table);
    }

    @Override
    public void drop(String table) {
        checkWritable();
        customizer.drop(table);
    }

    @Override
    public void commit(Batch batch) {
        checkWritable();
        state.check(batch.state());
        for (Write write : batch.writes()) {
            leases.checkHeld();
            writer.apply(write);
        }
        for (StateChange change : batch.state()) {
            if (!state.change(change)) {
                throw change.conflict();
            }
        }
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        return reader.under(table, prefixes).stream().map(RowReader.Found::row).toList();
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        reader.scan(table, prefix, visitor);
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        reader.scan(table, Row.of(), visitor);
    }

    @Override
    public void close() {
        leases.close();
        api.close();
    }

    private void checkWritable() {
        ReadOnlyGuard.check(readOnly, location());
    }
}
