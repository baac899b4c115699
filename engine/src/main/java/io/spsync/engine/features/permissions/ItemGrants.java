package io.spsync.engine.features.permissions;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Grant;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.PermissionColumns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may read one item.
 *
 * @param grants null when SharePoint would not say
 * @param author null when unknown, or left out by the config
 */
record ItemGrants(
        int id, @Nullable List<Grant> grants, @Nullable Author author) {

    static final String NOBODY = "none";

    /** Leaves the owners, and the author as far as the other grants reach them. */
    ItemGrants authorAndOwners() {
        return new ItemGrants(
                id,
                grants == null ? null : grants.stream().flatMap(this::narrowed).toList(),
                author);
    }

    /** The value of {@code permitted_groups} in a version that is not published. It uses only what {@link #rows} stores. */
    @Nullable
    List<String> draftGroups(ColumnWriter principal) {
        List<Grant> stored = grants == null
                ? null
                : grants.stream()
                        .map(grant -> new Grant(grant.principal(), null, grant.level(), null))
                        .toList();
        return new ItemGrants(id, stored, author).authorAndOwners().groups(principal);
    }

    private Stream<Grant> narrowed(Grant grant) {
        if (grant.level() == Grant.Level.OWNER) {
            return Stream.of(grant);
        } else if (author == null) {
            return Stream.empty();
        } else if (Author.isLimited(grant) || author.login().equals(grant.login())) {
            return Stream.of(grant);
        }
        return grant.login() == null ? Stream.of(author.limit(grant)) : Stream.empty();
    }

    boolean isNobody() {
        return grants == null || grants.isEmpty();
    }

    /** The value of {@code permitted_groups}. */
    @Nullable
    List<String> groups(ColumnWriter principal) {
        return grants == null || grants.isEmpty()
                ? null
                : grants.stream()
                        .flatMap(grant -> Stream.ofNullable(principal.cell(grant.principal())))
                        .distinct()
                        .toList();
    }

    /** Of a stored row that has a principal. */
    static Grant grant(Table table, Row row) {
        boolean owner = "owner".equals(row.get(table.indexOf(PermissionColumns.ACCESS_LEVEL)));
        return new Grant(
                row.require(table.indexOf(PermissionColumns.PRINCIPAL), String.class),
                null,
                owner ? Grant.Level.OWNER : Grant.Level.READ,
                null);
    }

    /** Nobody is a row too, with no principal, since the rows also record when the item was asked about. */
    List<Row> rows(ItemTable items, ColumnWriter principal, ColumnWriter name, Instant readAt) {
        if (grants == null || grants.isEmpty()) {
            return List.of(items.childRow(id, 0, null, null, grants == null ? "unreadable" : NOBODY, readAt));
        }
        List<Row> rows = new ArrayList<>();
        for (Grant grant : grants) {
            rows.add(items.childRow(
                    id,
                    rows.size(),
                    principal.cell(grant.principal()),
                    name.cell(grant.name()),
                    grant.level().name().toLowerCase(Locale.ROOT),
                    readAt));
        }
        return rows;
    }
}
