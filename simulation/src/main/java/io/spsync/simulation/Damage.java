package io.spsync.simulation;

import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import java.util.Optional;

/** What other people do to the destination between runs. */
final class Damage {
    private Damage() {}

    static void apply(World world, StoreFixture store, Copy copy) {
        SeededRandom random = world.random;
        random.any(copy.tables().stream()).ifPresent(table -> {
            int keySize = table.equals(Copy.ISSUES) ? 4 : table.contains("__") ? 2 : 1;
            // A database does not let a unique column be dropped by itself, nor one that a view shows.
            Optional<String> column = random.any(copy.columns(table).stream()
                    .skip(keySize)
                    .filter(name -> !name.equals("login"))
                    .filter(name -> store instanceof MemoryStore || !world.has(Theme.VIEWS)));
            if (column.isPresent() && random.oneIn(3)) {
                world.note("someone drops " + table + "." + column.get());
                store.dropColumn(table, column.get());
            } else if (random.oneIn(2)) {
                world.note("someone empties " + table);
                store.emptyTable(table);
            } else {
                world.note("someone drops " + table);
                store.dropTable(table);
                world.comments.remove(table);
            }
        });
    }
}
