package io.spsync.app.runtime;

import io.spsync.app.config.Config;
import io.spsync.app.output.Formats;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.TableProgress;
import java.util.List;
import java.util.stream.Stream;

/** @param location of the destination that it is in now */
public record MovedCopy(MigrationReport report, String location) {
    /** Moves the copy of one config to the destination of another. It needs no sign-in to SharePoint. */
    public static MovedCopy move(Host host, Config before, Config after, boolean allowLoss, TableProgress progress) {
        Migration migration = new Migration(before.replication(), after.replication(), allowLoss);
        try (OpenCopy source = host.open(before).readCopy()) {
            // Opening a destination to write may change it, and this one may be the source or somebody's copy.
            try (Destination target = host.open(after).openToRead()) {
                source.stored().checkMigration(target, migration);
            }
            try (Destination target = host.open(after).openToWrite()) {
                return new MovedCopy(source.stored().migrate(target, migration, progress), target.location());
            }
        }
    }

    /** A sentence for each name and value that did not arrive as it was. */
    public List<String> warnings() {
        return Stream.concat(
                        report.renamed().entrySet().stream()
                                .map(name -> name.getKey() + " is now " + name.getValue()
                                        + ", as the target cannot take the old name."),
                        report.losses().stream().map(MigrationReport.Loss::sentence))
                .toList();
    }

    public String summary() {
        long rows = report.rows().values().stream().mapToLong(Long::longValue).sum();
        return "Moved " + Formats.count(rows, "row") + " in "
                + Formats.count(report.rows().size(), "table") + " to " + location
                + ", and compared each with the source.";
    }
}
