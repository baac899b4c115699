package io.spsync.engine.migrate;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.state.Claim;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells which rows of the tables that all lists share are another replication's. */
record ForeignRows(Destination source, SourceState state) {
    private static final String REPLICATION = "replication";

    Predicate<Row> in(Table table) {
        if (!table.role().isShared()) {
            return row -> false;
        } else if (table.columnNames().contains(REPLICATION)) {
            int column = table.indexOf(REPLICATION);
            return row -> row.get(column) instanceof String name && state.isOther(name);
        }
        Set<?> keys = switch (table.name()) {
            case TableRole.USERS_TABLE -> state.foreignPeople();
            case TableRole.ISSUES_TABLE ->
                state.foreignClaims().stream().map(Claim::name).collect(Collectors.toSet());
            case TableRole.COLUMNS_TABLE -> foreignSources();
            default -> Set.of();
        };
        return row -> keys.contains(requireNonNull(row.get(0)));
    }

    private Set<Long> foreignSources() {
        return state.foreignClaims().stream()
                .map(Claim::replication)
                .distinct()
                .flatMap(other -> new StoredCatalog(source, other).read().lists().stream())
                .map(list -> (long) list.sourceId())
                .collect(Collectors.toSet());
    }
}
