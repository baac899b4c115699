package io.spsync.engine.migrate;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Migration;
import io.spsync.engine.Replication;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.schema.PendingExclusions;
import io.spsync.engine.select.ConfiguredLists;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Refuses a source that still holds what either config withholds. The target's first run would erase it, but by then it
 * would be in that server's logs and backups.
 */
record WithheldValues(Destination source, Migration migration, List<ListState> lists) {
    void requireNone() {
        Replication from = migration.from();
        Replication to = migration.to();
        if (ErasureRecord.read(new StateStore(source)).value().pending()) {
            throw SyncException.config(
                    "The erasure of a person from " + source.location() + " is not finished.",
                    "Repeat `spsync erase`, or `spsync run` the first config, and then migrate.");
        }
        requireNoExcludedList(from);
        requireApplied(from, "first", "Run it with `spsync run`, and then migrate.");
        if (!to.sites().equals(from.sites()) || !to.defaults().equals(from.defaults())) {
            requireNoExcludedList(to);
            requireApplied(
                    to,
                    "second",
                    "Give the first config the same settings, run it with `spsync run`, and then migrate.");
        }
    }

    private void requireNoExcludedList(Replication config) {
        lists.stream()
                .filter(new ConfiguredLists(config, source)::isExcluded)
                .findFirst()
                .ifPresent(list -> {
                    throw SyncException.config(
                            list.listName().label()
                                    + " is in exclude_lists, but was copied earlier, and its rows would move.",
                            "Remove them with " + list.resetCommand()
                                    + ". To move them, take the list out of exclude_lists until the migration has ended.");
                });
    }

    private void requireApplied(Replication config, String which, String remedy) {
        ConfiguredLists configured = new ConfiguredLists(config, source);
        ListSettings defaults = ListSettings.builder()
                .excludeColumns(config.defaults().excludeColumns())
                .addColumns(config.defaults().addColumns())
                .maskColumns(config.defaults().maskColumns())
                .build();
        PendingExclusions exclusions = new PendingExclusions(config, source, lists);
        Function<ListState, Optional<CatalogList>> entries = new StoredCatalog(source, config.name()).entries();
        for (ListState list : lists) {
            CatalogList entry = entries.apply(list).orElse(null);
            // The settings of a combined table hold for all its rows, and the defaults for a list that left the config.
            ListSettings settings = configured.settings(list, true).orElse(defaults);
            boolean read = entry != null && entry.state() == CatalogList.State.ACTIVE;
            if (exclusions.isPending(list, settings, entry)) {
                throw SyncException.config(
                        "The " + which + " config has exclusions or masks that no run has applied to "
                                + list.mapping().table() + " yet, so the clear values would reach the target.",
                        read
                                ? remedy
                                : remedy
                                        + " If no run reads that list any more, the words must be in defaults. Or remove its rows with "
                                        + list.resetCommand() + ".");
            }
        }
    }
}
