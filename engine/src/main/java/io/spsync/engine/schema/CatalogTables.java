package io.spsync.engine.schema;

import static io.spsync.core.destination.DataType.BOOLEAN;
import static io.spsync.core.destination.DataType.GUID;
import static io.spsync.core.destination.DataType.INTEGER;
import static io.spsync.core.destination.DataType.SHORT_TEXT;
import static io.spsync.core.destination.DataType.TEXT;
import static io.spsync.core.destination.DataType.TIMESTAMP;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tables that describe the copy. All replications and shards of a destination share them. */
public final class CatalogTables {
    public static final Table SITES = new Table(
            TableRole.SITES_TABLE,
            List.of(
                    Column.required("site_key", GUID),
                    Column.nullable("replication", TEXT),
                    Column.nullable("site_id", TEXT),
                    Column.nullable("url", TEXT),
                    Column.nullable("title", TEXT),
                    Column.nullable("state", SHORT_TEXT),
                    Column.nullable("time_zone", SHORT_TEXT),
                    Column.nullable("last_seen_at", TIMESTAMP),
                    Column.nullable("held_lists", TEXT)),
            1);

    public static final Table LISTS = new Table(
            TableRole.LISTS_TABLE,
            List.of(
                    Column.required("sp_source_id", INTEGER),
                    Column.nullable("replication", TEXT),
                    Column.nullable("site_key", GUID),
                    Column.nullable("site_url", TEXT),
                    Column.nullable("site_title", TEXT),
                    Column.nullable("list_id", GUID),
                    Column.nullable("internal_name", TEXT),
                    Column.nullable("title", TEXT),
                    Column.nullable("description", TEXT),
                    Column.nullable("url", TEXT),
                    Column.nullable("item_url_prefix", TEXT),
                    Column.nullable("table_name", SHORT_TEXT),
                    Column.nullable("view_name", SHORT_TEXT),
                    Column.nullable("is_combined", BOOLEAN),
                    Column.nullable("is_library", BOOLEAN),
                    Column.nullable("state", SHORT_TEXT),
                    Column.nullable("last_checked_at", TIMESTAMP),
                    Column.nullable("last_changed_at", TIMESTAMP),
                    Column.nullable("row_count", INTEGER),
                    Column.nullable("columns_hash", SHORT_TEXT)),
            1);

    public static final Table COLUMNS = new Table(
            TableRole.COLUMNS_TABLE,
            List.of(
                    Column.required("sp_source_id", INTEGER),
                    Column.required("column_number", INTEGER),
                    Column.nullable("table_name", SHORT_TEXT),
                    Column.nullable("table_role", SHORT_TEXT),
                    Column.nullable("table_comment", TEXT),
                    Column.nullable("column_name", SHORT_TEXT),
                    Column.nullable("data_type", SHORT_TEXT),
                    Column.nullable("data_use", SHORT_TEXT),
                    Column.nullable("dimensions", INTEGER),
                    Column.nullable("is_key", BOOLEAN),
                    Column.nullable("state", SHORT_TEXT),
                    Column.nullable("column_comment", TEXT),
                    Column.nullable("internal_name", TEXT),
                    Column.nullable("display_name", TEXT),
                    Column.nullable("description", TEXT),
                    Column.nullable("sharepoint_type", SHORT_TEXT),
                    Column.nullable("part", SHORT_TEXT),
                    Column.nullable("choices", TEXT),
                    Column.nullable("format", SHORT_TEXT),
                    Column.nullable("decimal_places", INTEGER),
                    Column.nullable("currency_locale", SHORT_TEXT),
                    Column.nullable("lookup_list", TEXT),
                    Column.nullable("target_table", SHORT_TEXT),
                    Column.nullable("target_column", SHORT_TEXT),
                    Column.nullable("mask", SHORT_TEXT)),
            2);

    public static final List<Table> ALL = List.of(SITES, LISTS, COLUMNS);

    private CatalogTables() {}

    /**
     * @param ours those that SPSync made, as a user's table may have one of the names
     * @param filled those of them that have rows
     */
    public record Found(List<Table> ours, List<Table> filled) {}

    /** Creates whichever is missing. */
    public static Found ensure(Destination destination) {
        StateStore store = new StateStore(destination);
        List<Table> ours = new ArrayList<>();
        List<Table> filled = new ArrayList<>();
        List<Table> lacking = new ArrayList<>();
        List<StateChange> claims = new ArrayList<>();
        for (Table table : ALL) {
            Optional<StoredTable> stored = destination.describe(table.name());
            Stored<Claim> claim = OwnTables.claim(store, table);
            if (stored.isPresent() && !claim.exists()) {
                continue;
            }
            ours.add(table);
            if (stored.isPresent() && !stored.get().empty()) {
                filled.add(table);
            }
            if (stored.isEmpty() || !stored.get().columns().containsAll(table.columnNames())) {
                lacking.add(table);
            }
            if (!claim.exists()) {
                claims.add(claim.change());
            }
        }
        store.commit(claims);
        lacking.forEach(destination::evolve);
        return new Found(ours, filled);
    }

    /** Whether SPSync made the table, and it can be read. */
    public static boolean isOurs(Destination destination, Table table) {
        return OwnTables.claim(new StateStore(destination), table).exists() && OwnTables.isWhole(destination, table);
    }
}
