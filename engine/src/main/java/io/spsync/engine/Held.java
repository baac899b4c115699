package io.spsync.engine;

/**
 * A new column or list that is not copied until the config names it.
 *
 * @param list the column's list, or else the list itself, which has no table
 * @param name the internal name, which is the surest word for the config
 */
public record Held(Kind kind, ListName list, String name, String title) {
    public enum Kind {
        COLUMN,
        LIST
    }

    public String problem() {
        return (kind == Kind.COLUMN ? "Column '" : "List '") + title + "'"
                + (title.equals(name) ? "" : " (" + name + ")") + (kind == Kind.COLUMN ? "" : " on " + list.siteUrl())
                + " is new, and is held.";
    }

    public String remedy() {
        String keys = kind == Kind.COLUMN ? "columns" : "lists";
        return "To copy it, put " + name + " in add_" + keys + ". To leave it out, put it in exclude_" + keys + ".";
    }

    public String message() {
        return problem() + " " + remedy();
    }
}
