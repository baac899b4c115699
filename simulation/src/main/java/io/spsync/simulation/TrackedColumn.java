package io.spsync.simulation;

/** A list's column by internal name, through every time that it is retyped or made anew. */
record TrackedColumn(TrackedList list, String name) {
    static final String AUTHOR = "Author";
    static final String EDITOR = "Editor";

    /** Stands for the list as a whole. */
    static TrackedColumn whole(TrackedList list) {
        return new TrackedColumn(list, "");
    }

    String stem() {
        return TrackedList.stem(name);
    }
}
