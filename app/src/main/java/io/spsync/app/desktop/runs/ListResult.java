package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.web.Problem;
import io.spsync.core.SyncException;
import io.spsync.engine.ListName;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a task has done with one list so far. Its {@link Activity} guards it. */
final class ListResult {
    private final ListName name;
    private long added;
    private long changed;
    private long deleted;
    private String view = "";
    private VerifyReport.@Nullable ListCheck check;
    private @Nullable SyncException failure;

    ListResult(ListName name) {
        this.name = name;
    }

    void wrote(long nowAdded, long nowChanged, long nowDeleted) {
        added = nowAdded;
        changed = nowChanged;
        deleted = nowDeleted;
    }

    void ended(@Nullable SyncException newFailure) {
        failure = newFailure;
    }

    void copied(RunReport.ListRun run) {
        view = Objects.toString(run.view(), "");
        failure = run.failure();
    }

    void compared(VerifyReport.ListCheck result) {
        check = result;
        failure = result.failure();
    }

    /** @param ofAll what ended the whole task, and so this list's part unless that had ended or been reported */
    Outcome.OfList stored(List<Problem> ofAll) {
        List<Problem> own = failure == null ? List.of() : List.of(Problem.of(failure));
        boolean cutShort = !ofAll.isEmpty() && own.stream().anyMatch(Problem::isCancellation);
        return new Outcome.OfList(
                name.label(),
                name.siteUrl(),
                name.title().isEmpty() ? name.siteUrl() : name.title(),
                Objects.toString(name.table(), ""),
                view,
                added,
                changed,
                deleted,
                check == null ? 0 : check.compared(),
                check == null ? 0 : check.differences(),
                check == null ? 0 : check.repaired(),
                check == null
                        ? List.of()
                        : check.examples().stream().map(ListResult::example).toList(),
                cutShort ? ofAll : own);
    }

    /** Without the values, which would put a part of the copy into a file that no exclusion erases. */
    private static String example(VerifyReport.Difference difference) {
        return switch (difference.kind()) {
            case MISSING -> "Item " + difference.itemId() + " is missing from the copy.";
            case EXTRA -> "Item " + difference.itemId() + " is in the copy, but not in SharePoint.";
            case DIFFERENT -> "Item " + difference.itemId() + " has other values than in SharePoint.";
            case PERSON -> "A row of sp_users is missing or wrong.";
            case SCHEMA -> difference.detail();
        };
    }
}
