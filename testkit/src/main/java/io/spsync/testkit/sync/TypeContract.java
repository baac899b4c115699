package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The standard columns and every row of the manual's type table, as the store's own client shows them. */
public interface TypeContract extends UsesRig {
    @Test
    default void everyTypeArrivesInItsColumnsAndABlankIsNull(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Berg", "Ada.Berg@contoso.com");
        SpList clients = rig.site().addList("Clients");
        int acme = clients.add(Values.title("Acme"));
        Value.Place place =
                new Value.Place("Office", "1 Main St", "Oslo", "Oslo", "0150", "Norway", new Value.Point(59.91, 10.75));
        Value.Image logo = new Value.Image("logo.png");
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Notes", ColumnSpec.richText())
                .addColumn("Stage", ColumnSpec.choice("Open", "Won"))
                .addColumn("HoursEstimated", ColumnSpec.number())
                .addColumn("Budget", ColumnSpec.currency())
                .addColumn("Active", ColumnSpec.yesNo())
                .addColumn("Due_x0020_Date", ColumnSpec.date())
                .addColumn("Kickoff", ColumnSpec.dateTime())
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Web", ColumnSpec.hyperlink())
                .addColumn("Venue", ColumnSpec.location())
                .addColumn("Region", ColumnSpec.term())
                .addColumn("Logo", ColumnSpec.of(ColumnType.IMAGE))
                .addColumn(
                        "Days",
                        ColumnSpec.calculated(
                                "=HoursEstimated/8",
                                ColumnType.NUMBER,
                                item -> item.value("HoursEstimated")
                                        .map(hours -> new Value.Numeric(
                                                item.number("HoursEstimated").divide(BigDecimal.valueOf(8))))
                                        .orElse(null)));
        Instant created = rig.time().now();
        int full = list.add(Values.title("O'Neil; DROP TABLE \"x\" -- \\ \uD83D\uDE80")
                .by(ada)
                .text("Notes", "<p>a &amp; b</p>\n\t")
                .text("Stage", "Won")
                .number("HoursEstimated", 100)
                .number("Budget", new BigDecimal("1234567890.1234"))
                .yesNo("Active", false)
                .date("Due_x0020_Date", LocalDate.parse("2026-03-15"))
                .dateTime("Kickoff", Instant.parse("2026-03-29T01:30:00Z"))
                .lookup("Client", acme)
                .people("Owner", ada)
                .link("Web", "https://example.com/a?b=1", "A")
                .set("Venue", place)
                .terms("Region", "Nordics")
                .set("Logo", logo));
        int blank = list.add(Values.of());
        rig.configure(config -> config.list("Projects")).run();

        StoredRow row = rig.row("sales_projects", full);
        UUID adaId = UUID.fromString("62c47972-c1f1-5736-918a-5564d69e4ee8");
        StoredRow values = StoredRow.of("title", "O'Neil; DROP TABLE \"x\" -- \\ \uD83D\uDE80")
                .with("notes", "<p>a &amp; b</p>\n\t")
                .with("stage", "Won")
                .with("hours_estimated", 100.0)
                .with("budget", new BigDecimal("1234567890.1234"))
                .with("active", false)
                .with("due_date", LocalDate.parse("2026-03-15"))
                .with("kickoff", Instant.parse("2026-03-29T01:30:00Z"))
                .with("client_id", (long) acme)
                .with("client_value", "Acme")
                .with("owner_user_id", adaId)
                .with("web_url", "https://example.com/a?b=1")
                .with("web_description", "A")
                .with("venue_json", place.json())
                .with("venue_lat", 59.91)
                .with("venue_lng", 10.75)
                // SharePoint adds these columns beside a location.
                .with("country_or_region", "Norway")
                .with("state", "Oslo")
                .with("city", "Oslo")
                .with("postal_code", "0150")
                .with("street", "1 Main St")
                .with("disp_name", "Office")
                .with("geo_loc_json", "{\"latitude\":59.91,\"longitude\":10.75}")
                .with("geo_loc_lat", 59.91)
                .with("geo_loc_lng", 10.75)
                .with("region_label", "Nordics")
                .with("region_term_id", Value.Term.of("Nordics").id())
                .with("logo", logo.json())
                .with("days", 12.5);
        assertThat(row)
                .isEqualTo(withNoGroups(rig, values)
                        .with("sp_item_id", (long) full)
                        .with("sp_list_id", list.id())
                        .with("sp_site_id", rig.site().collectionId())
                        .with("sp_etag", row.text("sp_etag"))
                        .with("sp_created", created)
                        .with("sp_modified", created)
                        .with("sp_author_id", adaId)
                        .with("sp_editor_id", adaId)
                        .with("sp_content_type", "Item")
                        .with("sp_deleted_at", null)
                        .with("sp_synced_at", rig.time().now()));
        assertThat(row.text("sp_etag")).matches("[0-9a-f-]{36},1");
        StoredRow empty = rig.row("sales_projects", blank);
        assertThat(values.columns()).allMatch(column -> empty.get(column) == null);
        assertThat(rig.user(adaId))
                .isEqualTo(StoredRow.of("id", adaId)
                        .with("login", "ada.berg@contoso.com")
                        .with("display_name", "Ada Berg")
                        .with("email", ada.email().orElseThrow())
                        .with("is_group", false));
    }

    @Test
    default void manyValuesAreChildRowsThatFollowTheirItem(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Berg", "ada@contoso.com");
        Principal members = rig.tenant().addSharePointGroup("Members");
        SpList clients = rig.site().addList("Clients");
        int acme = clients.add(Values.title("Acme"));
        int bolt = clients.add(Values.title("Bolt"));
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Group", ColumnSpec.multiChoice("A", "B", "C"))
                .addColumn("Partners", ColumnSpec.multiLookup(clients))
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Topics", ColumnSpec.multiTerm());
        int id = list.add(Values.title("Apollo")
                .choices("Group", "C", "A", "B")
                .lookup("Partners", bolt, acme)
                .people("Team", members, ada)
                .terms("Topics", "Tax"));
        rig.configure(config -> config.list("Projects")).run();

        StoredRow first =
                withNoGroups(rig, StoredRow.of("sp_item_id", (long) id).with("ordinal", 0L));
        StoredRow second = first.with("ordinal", 1L);
        assertThat(rig.rows("sales_projects__group"))
                .extracting(row -> row.text("value"))
                .containsExactly("C", "A", "B");
        assertThat(rig.rows("sales_projects__partners"))
                .containsExactly(
                        first.with("lookup_id", (long) bolt).with("lookup_value", "Bolt"),
                        second.with("lookup_id", (long) acme).with("lookup_value", "Acme"));
        assertThat(rig.rows("sales_projects__team"))
                .map(row -> rig.user(row.guid("user_id")))
                .extracting(user -> user.text("display_name"), user -> user.bool("is_group"))
                .containsExactly(tuple("Members", true), tuple("Ada Berg", false));
        assertThat(rig.rows("sales_projects__topics"))
                .containsExactly(first.with("label", "Tax")
                        .with("term_id", Value.Term.of("Tax").id()));

        list.edit(id, Values.of().choices("Group", "B").clear("Topics"));
        clients.edit(bolt, Values.title("Bolt AS"));
        ada.rename("Ada Lind");
        rig.run();
        assertThat(rig.rows("sales_projects__group")).containsExactly(first.with("value", "B"));
        assertThat(rig.rows("sales_projects__topics")).isEmpty();
        assertThat(rig.rows("sales_projects__partners"))
                .extracting(row -> row.text("lookup_value"))
                .containsExactly("Bolt AS", "Acme");
        assertThat(rig.user(rig.rows("sales_projects__team").get(1).guid("user_id"))
                        .text("display_name"))
                .isEqualTo("Ada Lind");
    }

    @Test
    default void aLibraryHasFileColumnsThatFollowARenamedFolder(Rig rig) {
        FileTree files = rig.site().addLibrary("Shared Documents").files();
        int bids = files.addFolder(FileTree.TOP, "Bids");
        int offer = files.addFile(bids, "Offer #1 100%.docx", 5L << 30);
        rig.run();

        StoredRow file = rig.row("sales_shared_documents", offer);
        assertThat(file.text("file_name")).isEqualTo("Offer #1 100%.docx");
        assertThat(file.integer("file_size")).isEqualTo(5L << 30);
        assertThat(file.text("file_hash")).isNotBlank();
        assertThat(file.text("file_folder_path")).isEqualTo("/sites/sales/Shared Documents/Bids");
        StoredRow folder = rig.row("sales_shared_documents", bids);
        assertThat(List.of("file_name", "file_url", "file_size", "file_hash"))
                .allMatch(column -> folder.get(column) == null);
        assertThat(folder.text("file_folder_path")).isEqualTo("/sites/sales/Shared Documents");

        files.rename(bids, "Tenders");
        rig.run();
        assertThat(rig.row("sales_shared_documents", offer).text("file_folder_path"))
                .isEqualTo("/sites/sales/Shared Documents/Tenders");
        assertThat(rig.row("sales_shared_documents", offer).text("file_url"))
                .startsWith("https://contoso.sharepoint.com/sites/sales/");
    }

    @Test
    default void aBadValueIsAnIssueUntilTheItemIsRightAgain(Rig rig) {
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Hours", ColumnSpec.number())
                .addColumn("Budget", ColumnSpec.currency());
        int id = list.add(Values.title("ab\0cd").raw("Hours", "\"#DIV/0!\"").raw("Budget", "1e30"));
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("sp_sync_issues"));

        StoredRow row = rig.row("sales_projects", id);
        assertThat(row.text("title")).isEqualTo("ab\uFFFDcd");
        assertThat(row.number("hours")).isNull();
        assertThat(row.decimal("budget")).isNull();
        assertThat(rig.rows("sp_sync_issues", id))
                .extracting(issue -> issue.text("column_name"), issue -> issue.text("raw_value"))
                .containsExactlyInAnyOrder(
                        tuple("title", "ab\\u0000cd"), tuple("hours", "#DIV/0!"), tuple("budget", "1E+30"));
        assertThat(rig.status().get(0).openIssues()).isEqualTo(3);

        list.edit(id, Values.title("abcd").number("Hours", 2).number("Budget", 3));
        rig.run();
        assertThat(rig.rows("sp_sync_issues")).isEmpty();
    }

    private static StoredRow withNoGroups(Rig rig, StoredRow row) {
        return rig.capabilities().search().strings() ? row.with("permitted_groups", null) : row;
    }
}
