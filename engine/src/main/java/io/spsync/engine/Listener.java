package io.spsync.engine;

import io.spsync.core.SyncException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears of work as it goes, from any thread. */
public interface Listener {
    Listener NONE = new Listener() {};

    /** The lists that will be worked on. */
    default void planned(List<ListName> lists) {}

    /** So many more items of the list have been dealt with. SharePoint never says how many there are in all. */
    default void advanced(ListName list, int items) {}

    /** How many of the list's items this run has committed so far, in all. */
    default void wrote(ListName list, long added, long changed, long deleted) {}

    /** @param list null for a warning about a site or the whole run */
    default void warned(@Nullable ListName list, String warning) {}

    /** A warning that every run repeats while nothing is wrong, such as that a column is skipped. */
    default void noted(@Nullable ListName list, String warning) {
        warned(list, warning);
    }

    /** A column's values go under a new name from now on. The sentence, which is also a warning, gives both. */
    default void forked(ListName list, String fork) {}

    /** A new column or list waits for the config to name it. Only the run that first finds it says so. */
    default void held(Held held) {}

    default void finished(ListName list, @Nullable SyncException failure) {}
}
