package io.spsync.engine.sync;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Comments;
import io.spsync.engine.TableDescription;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.reporting.CombinedComments;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Presentation;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps a list's comments and view current. The state has a digest of each, so that an idle run writes neither.
 *
 * @param moreComments on columns of the list's own table that its plan does not have
 */
public record ViewsAndComments(ListAttempt attempt, Map<String, String> moreComments) {
    /** Tells whose a comment is on a table of which the state has noted none. */
    private static final Pattern OUR_WORDING = Pattern.compile(
            "SharePoint (type|list|library): |^(No longer updated|Empty): |^The embedding of |^When the next retained |\\.\\.\\.$");

    public void present() {
        attempt.destination().comments().ifPresent(this::comment);
        new ViewUpdater(attempt).keep();
    }

    private void comment(Comments comments) {
        List<TableDescription> own =
                attempt.context().describe(attempt.selected(), attempt.plan()).all(moreComments);
        Mapping mapping = attempt.plan().mapping();
        List<TableDescription> tables = attempt.context()
                .combined()
                .of(mapping)
                .map(table -> CombinedComments.shareOf(
                        attempt.selected(),
                        mapping,
                        table.schema(),
                        own,
                        attempt.context().exclusions().tables().leftOut(attempt.selected())))
                .orElse(own);
        String digest = Uuids.of(tables.stream()
                        .map(table -> List.of(table.ofTable(), table.ofColumns()))
                        .toList()
                        .toString())
                .toString();
        if (digest.equals(shown().commentsDigest())) {
            return;
        }
        try {
            for (TableDescription table : tables) {
                String name = table.table().name();
                boolean exists = attempt.storedSchema().willHave(name)
                        || (attempt.selected().combined()
                                && attempt.destination().describe(name).isPresent());
                List<String> passedOver = exists ? put(comments, table) : List.of();
                if (!passedOver.isEmpty()) {
                    attempt.stats()
                            .warn("These columns of " + name
                                    + " got no comment, as writing one might have altered them: "
                                    + String.join(", ", passedOver) + ".");
                }
            }
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            attempt.stats().warn("The rows are copied, but comments are missing or out of date. " + failure.problem());
            return;
        }
        shown().commentsWritten(digest);
        attempt.committer().save();
    }

    /** Leaves a user's own comments alone. Returns the columns that the store had to pass over. */
    private List<String> put(Comments comments, TableDescription table) {
        String name = table.table().name();
        List<Integer> known = shown().ownComments(name);
        Comments.Outcome outcome = comments.put(
                name,
                table.ofTable(),
                table.ofColumns(),
                text -> (known != null && known.contains(text.hashCode()))
                        || ((known == null || attempt.selected().combined())
                                && OUR_WORDING.matcher(text).find()));
        shown().commented(
                        name,
                        outcome.ours().stream().map(String::hashCode).sorted().toList());
        return outcome.passedOver();
    }

    private Presentation shown() {
        return attempt.state().presentation();
    }
}
