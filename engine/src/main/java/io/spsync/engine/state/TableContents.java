package io.spsync.engine.state;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a list's tables are known to hold, so that a run notices when someone has emptied or dropped one. */
public final class TableContents {
    int highestId;
    List<String> filledTables = List.of();
    int trimmedTables;
    long issuesGeneration;
    boolean hasIssues;

    /** For {@link FormerLists}: the offset of each one's rows, by its site's id, a slash and its own id. */
    Map<String, Integer> formerLists = Map.of();

    public int highestId() {
        return highestId;
    }

    public void sawId(int id) {
        highestId = Math.max(highestId, id);
    }

    /** Notes that the list's rows have had the offset added to their ids, as another list takes its tables. */
    void setAside(ListIdentity list, int offset) {
        formerLists = new TreeMap<>(formerLists);
        formerLists.put(list.siteId() + "/" + list.listId(), offset);
        highestId = 0;
    }

    public List<String> filledTables() {
        return filledTables;
    }

    public void filled(String table) {
        if (!filledTables.contains(table)) {
            filledTables =
                    Stream.concat(filledTables.stream(), Stream.of(table)).toList();
        }
    }

    public void filledOnly(List<String> tables) {
        filledTables = tables;
    }

    public void emptied(Predicate<String> table) {
        filledTables = filledTables.stream().filter(table.negate()).toList();
    }

    /** How many of the former tables have been rid of the items that are gone. */
    public int trimmedTables() {
        return trimmedTables;
    }

    public void trimmed(int formerTables) {
        trimmedTables = formerTables;
    }

    /** Which creation of {@code sp_sync_issues} holds this list's issues; 0 if it never had any. */
    public long issuesGeneration() {
        return issuesGeneration;
    }

    public void keepIssuesIn(long generation) {
        issuesGeneration = generation;
    }

    /** Whether that table should hold some for this list now. */
    public boolean hasIssues() {
        return hasIssues;
    }

    public void expectIssues(boolean expected) {
        hasIssues = expected;
    }
}
