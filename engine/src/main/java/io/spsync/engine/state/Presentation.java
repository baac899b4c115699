package io.spsync.engine.state;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A list's view and comments as they were last written. A digest is empty when they must be written again. */
public final class Presentation {
    List<String> viewColumns = List.of();
    String viewDigest = "";
    String commentsDigest = "";
    Map<String, List<Integer>> ownComments = Map.of();

    /** The table's columns that the view shows, in its order. Empty while no view has been made. */
    public List<String> viewColumns() {
        return viewColumns;
    }

    public void viewShows(List<String> columns) {
        viewColumns = columns;
    }

    public String viewDigest() {
        return viewDigest;
    }

    public void viewWritten(String digest) {
        viewDigest = digest;
    }

    public String commentsDigest() {
        return commentsDigest;
    }

    public void commentsWritten(String digest) {
        commentsDigest = digest;
    }

    /** The hashes of the comments that SPSync wrote on a table, or null if none are recorded. Any other is a user's. */
    public @Nullable List<Integer> ownComments(String table) {
        return ownComments.get(table);
    }

    public void commented(String table, List<Integer> hashes) {
        ownComments = new TreeMap<>(ownComments);
        ownComments.put(table, hashes);
    }

    /** For tables that have been made anew in another destination. */
    public void forgetComments() {
        commentsDigest = "";
        ownComments = Map.of();
    }

    /** @param newName of each table, which may be the old one */
    public void followTables(UnaryOperator<String> newName) {
        Map<String, List<Integer>> renamed = new TreeMap<>();
        ownComments.forEach((table, hashes) -> renamed.put(newName.apply(table), hashes));
        ownComments = renamed;
    }

    public void oweAll() {
        viewDigest = "";
        commentsDigest = "";
    }
}
