package io.spsync.engine.run;

import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;

/** For a second pass over lists. It passes on only what no report or later run would tell. */
public record SchemaChangeListener(Listener listener) implements Listener {
    @Override
    public void forked(ListName list, String fork) {
        listener.forked(list, fork);
    }

    @Override
    public void held(Held held) {
        listener.held(held);
    }
}
