package io.spsync.systemtests.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Built-in columns are copied when the config names them. */
class BuiltInColumnsTest implements InMemory {
    private static final String TASKS = "sales_tasks";

    @ParameterizedTest
    @EnumSource
    void approvedAndPendingItemsAreToldApart(Switch.ApprovalColumn shown, Rig rig) {
        SpList tasks = rig.site().addList("Tasks").set(shown);
        tasks.publishing().requireApproval();
        IntStream.range(0, 4).forEach(n -> tasks.add(Values.title("a")));
        tasks.publishing().publish(1);
        adding(rig, "_ModerationStatus").run();
        assertThat(column(rig.rows(TASKS), "moderation_status"))
                .containsExactly("Approved", "Pending", "Pending", "Pending");

        tasks.publishing().publish(3);
        rig.run();
        assertThat(column(rig.rows(TASKS), "moderation_status"))
                .containsExactly("Approved", "Pending", "Approved", "Pending");
        rig.assertVerifies();
    }

    @ParameterizedTest
    @EnumSource
    void eachHasAUsableType(Switch.UnknownSelect unknown, Rig rig) {
        SpList tasks = rig.site().addList("Tasks").set(unknown);
        tasks.add(Values.title("a").text("_ComplianceTag", "Keep 7 years"));
        adding(rig, "_UIVersionString", "_ComplianceTag", "ItemChildCount", "Attachments", "GUID", "_ApprovalStatus")
                .run();

        assertThat(rig.row(TASKS, 1).text("ui_version_string")).isEqualTo("1.0");
        assertThat(rig.row(TASKS, 1).text("compliance_tag")).isEqualTo("Keep 7 years");
        assertThat(rig.row(TASKS, 1).number("item_child_count")).isZero();
        assertThat(rig.row(TASKS, 1).get("attachments")).isEqualTo(false);
        assertThat(rig.row(TASKS, 1).text("guid"))
                .isEqualTo(tasks.item(1).guid().toString());
        assertThat(rig.row(TASKS, 1).text("approval_status")).isNull();
        rig.assertVerifies();
    }

    @Test
    void allOfALibrarysCanBeCopiedWithoutAnIssue(Rig rig) {
        rig.site()
                .addLibrary("Docs")
                .files()
                .addFile(FileTree.TOP, "a.txt", 1, Values.of().by(rig.tenant().addApp()));
        String[] names = rig.discover().lists().get(0).skipped().stream()
                .map(skipped -> skipped.source().name())
                .toArray(String[]::new);
        adding(rig, names).run();

        assertThat(names).contains("CheckoutUser", "_CheckinComment", "ParentLeafName", "AppAuthor");
        assertThat(rig.store().columns("sales_docs")).contains("checkout_user_user_id", "parent_leaf_name");
        assertThat(rig.row("sales_docs", 1).text("doc_icon")).isEqualTo("txt");
        assertThat(rig.row("sales_docs", 1).number("app_author")).isEqualTo(6);
        assertThat(rig.rows("sp_sync_issues")).isEmpty();
        rig.assertVerifies();
    }

    @Test
    void aCountThatChangesUnreportedIsRightWithinADay(Rig rig) {
        FileTree files = rig.site().addLibrary("Docs").files();
        int folder = files.addFolder(FileTree.TOP, "Bids");
        adding(rig, "ItemChildCount").run();
        files.addFile(folder, "a.txt", 1);
        rig.time().clock().advance(Duration.ofDays(1));
        rig.run();

        assertThat(rig.row("sales_docs", folder).number("item_child_count")).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anItemsFolderFollowsARenameAndAMove(boolean urlsLeadToForms, Rig rig) {
        SpList tasks = rig.site().addList("Tasks");
        if (urlsLeadToForms) {
            tasks.set(Switch.DeltaParentPath.OMITTED);
            rig.server()
                    .faults()
                    .always(
                            Request::isDelta,
                            Fault.rewritten(page -> page.replaceAll(
                                    "\"webUrl\":\"[^\"]*\"", "\"webUrl\":\"" + tasks.url() + "/DispForm.aspx?ID=1\"")));
        }
        FileTree files = tasks.files();
        int year = files.addFolder(FileTree.TOP, "2026");
        int open = files.addFolder(year, "Open work");
        int item = tasks.add(Values.title("a"));
        files.move(item, open);
        int loose = tasks.add(Values.title("b"));
        rig.run();
        adding(rig, "FileDirRef").run();
        assertThat(rig.row(TASKS, item).text("file_dir_ref")).isEqualTo("/sites/sales/Lists/Tasks/2026/Open work");
        assertThat(rig.row(TASKS, loose).text("file_dir_ref")).isEqualTo("/sites/sales/Lists/Tasks");

        files.rename(year, "2027");
        rig.run();
        assertThat(rig.row(TASKS, item).text("file_dir_ref")).isEqualTo("/sites/sales/Lists/Tasks/2027/Open work");
        files.move(open, FileTree.TOP);
        rig.run();
        assertThat(rig.row(TASKS, item).text("file_dir_ref")).isEqualTo("/sites/sales/Lists/Tasks/Open work");
        rig.assertVerifies();
    }

    @Test
    void anItemsFolderFollowsItsSiteToANewAddress(Rig rig) {
        tasks(rig, 1);
        adding(rig, "FileDirRef").run();
        rig.site().moveTo("/sites/revenue");
        rig.run();

        assertThat(rig.row(TASKS, 1).text("file_dir_ref")).isEqualTo("/sites/revenue/Lists/Tasks");
    }

    private static Rig adding(Rig rig, String... columns) {
        return rig.configure(config -> config.defaults(
                ListSettings.builder().addColumns(List.of(columns)).build()));
    }
}
