package io.spsync.engine.select;

import io.spsync.core.SyncException;
import io.spsync.engine.ListName;
import io.spsync.engine.state.Mapping;

/** A list that the config asks for: ready to copy, or failed before it could start. */
public sealed interface ListSelection {
    ListName name();

    /** @param first the names that it takes if it has none yet */
    record Ready(SelectedList target, Mapping first) implements ListSelection {
        @Override
        public ListName name() {
            return target.named(first.table());
        }
    }

    record Failed(ListName name, SyncException failure) implements ListSelection {}
}
