package io.spsync.app.doctor;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Write;
import io.spsync.engine.StoredCopy;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Does to a scratch table what a run does to a list's, and then removes it. */
final class DestinationChecks {
    private static final Column KEY = Column.required("sp_item_id", DataType.INTEGER);
    private static final Column TITLE = Column.nullable("title", DataType.SHORT_TEXT);
    private static final Column DELETED = Column.nullable("sp_deleted_at", DataType.TIMESTAMP);

    private final Config config;
    private final OpenReplication replication;
    private final Consumer<Finding> report;
    private final String scratch = "sp_doctor_" + UUID.randomUUID().toString().substring(0, 8);

    DestinationChecks(Config config, OpenReplication replication, Consumer<Finding> report) {
        this.config = config;
        this.replication = replication;
        this.report = report;
    }

    void run() {
        DestinationFactory kind = config.destinationKind().get();
        DestinationSettings settings = replication.settings();
        Optional<Runnable> undo = kind.undoOpen(settings);
        boolean unused = true;
        try (Destination destination = replication.openToWrite()) {
            report.accept(Finding.ok("Connected to " + destination.location() + "."));
            try {
                StoredCopy copy = replication.copyIn(destination).stored();
                copy.checkFormat();
                checkNewTable(destination);
                checkExisting(destination, copy);
            } finally {
                // A first run may have begun meanwhile. If the state cannot be read, the store stays too.
                unused = false;
                unused = destination.state("").isEmpty();
            }
        } catch (SyncException failure) {
            report.accept(Finding.failed(
                    failure, failure.code() == ErrorCode.DESTINATION_REFUSED ? kind.grants(settings) : List.of()));
        }
        if (unused) {
            undo.ifPresent(Runnable::run);
        }
    }

    private void checkNewTable(Destination destination) {
        Table table = new Table(scratch, List.of(KEY, DELETED, TITLE), 1);
        destination.tryLock(scratch).ifPresent(Destination.Lock::close);
        destination.evolve(new Table(scratch, List.of(KEY, DELETED), 1));
        try {
            destination.evolve(table);
            Row key = Row.of(1L);
            commit(destination, Write.upsert(table, List.of(Row.of(1L, null, "added"))));
            commit(destination, Write.upsert(table, List.of(Row.of(1L, null, "changed"))));
            destination.read(table, List.of(key));
            commit(destination, Write.delete(table, List.of(key)));
            if (config.replication().reportingViews()) {
                destination.views().ifPresent(views -> {
                    views.put(new View("v_" + scratch, table, DELETED.name(), List.of()));
                    views.drop("v_" + scratch);
                    report.accept(Finding.ok("Created and dropped a view."));
                });
            }
        } finally {
            destination.drop(scratch);
        }
        report.accept(Finding.ok("Created, altered, wrote, read and dropped a table."));
    }

    /** Another user may own what earlier runs made. Deleting an id that no item has tries the privilege harmlessly. */
    private void checkExisting(Destination destination, StoredCopy copy) {
        int tables = 0;
        for (String name : copy.listTables()) {
            if (destination.describe(name).isPresent()) {
                commit(destination, Write.delete(new Table(name, List.of(KEY), 1), List.of(Row.of(-1L))));
                tables++;
            }
        }
        if (tables > 0) {
            report.accept(Finding.ok("May write the tables of earlier runs."));
        }
    }

    private static void commit(Destination destination, Write write) {
        destination.commit(new Batch(List.of(write), List.of()));
    }
}
