package io.spsync.engine.model;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Table;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.ModelTable.Role;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.OwnTables;
import java.util.List;
import java.util.function.Function;

/** The model's entries for the tables that all lists share, which the catalog does not describe. */
final class SharedTables {
    private SharedTables() {}

    static ModelTable people(String displayName) {
        Table users = OwnTables.USERS;
        Function<String, String> words =
                name -> requireNonNull(Descriptions.USERS.ofColumns().get(name));
        return table(
                users,
                Role.PEOPLE,
                displayName,
                Descriptions.USERS.ofTable(),
                List.of(),
                column(users, "id", "Person ID", words.apply("id")),
                column(users, "display_name", "Name", words.apply("display_name")),
                column(users, "email", "Email", words.apply("email")),
                column(users, "login", "Login", words.apply("login")),
                column(users, "is_group", "Is Group", words.apply("is_group")));
    }

    static ModelTable lists(String displayName, List<CatalogList> shown) {
        Table lists = CatalogTables.LISTS;
        return table(
                lists,
                Role.LISTS,
                displayName,
                "One row for each copied list of each site, with how current it is.",
                shown,
                column(lists, ModelTable.SOURCE_ID, "Source ID", "The number that a combined table's rows carry."),
                column(lists, "site_title", "Site", "The title of the list's site."),
                column(lists, "site_url", "Site Address", "The address of the list's site."),
                column(lists, "title", "List", "The list's title."),
                column(lists, "url", "List Address", "The list's address."),
                column(
                        lists,
                        "item_url_prefix",
                        "Item Address Prefix",
                        "With an item's id appended, it opens the item."),
                column(lists, "table_name", "Table", "The table that holds the list's items."),
                column(lists, "state", "State", "active, failing, inactive or removed."),
                column(lists, "last_checked_at", "Last Checked", "When a run last left the list current, in UTC."),
                column(lists, "last_changed_at", "Last Changed", "When a run last wrote rows of the list, in UTC."),
                column(lists, "row_count", "Items", "How many live items the list has."));
    }

    private static ModelTable table(
            Table table, Role role, String displayName, String words, List<CatalogList> lists, ModelColumn... columns) {
        return new ModelTable(
                table.name(), table.name(), role, displayName, words, List.of(columns), lists, List.of(), false);
    }

    private static ModelColumn column(Table table, String name, String displayName, String words) {
        int index = table.indexOf(name);
        boolean key = index < table.keySize();
        CatalogColumn entry = new CatalogColumn(
                table.columns().get(index),
                key,
                CatalogColumn.State.LIVE,
                words,
                CatalogColumn.Origin.named("", displayName, ""),
                null);
        return new ModelColumn(entry, displayName, key, List.of(), false, List.of());
    }
}
