package io.spsync.app.output;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.SyncException;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows on stderr how the engine is getting on, and each warning once. */
public final class ProgressListener implements Listener, AutoCloseable {
    private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(5);

    private final Terminal terminal;
    private final Set<List<String>> warnings = new HashSet<>();
    private final Map<ListName, Long> itemsByList = new HashMap<>();
    private @Nullable Bar bar;
    private int planned;
    private int done;
    private long items;
    private long lastLine = System.nanoTime();

    public ProgressListener(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void planned(List<ListName> lists) {
        close();
        planned = lists.size();
        done = 0;
        if (terminal.redraws() && planned > 0) {
            bar = new Bar(terminal.err(), planned);
        }
    }

    @Override
    public synchronized void advanced(ListName list, int more) {
        items += more;
        itemsByList.merge(list, (long) more, Long::sum);
        if (bar != null) {
            bar.show(done, items);
        } else if (System.nanoTime() - lastLine > NANOS_BETWEEN_LINES) {
            lastLine = System.nanoTime();
            terminal.tell(done + " of " + Formats.count(planned, "list") + " done, " + Formats.count(items, "item")
                    + " so far");
        }
    }

    @Override
    public synchronized void warned(@Nullable ListName list, String warning) {
        if (!warnings.add(list == null ? List.of(warning) : List.of(list.siteUrl(), list.title(), warning))) {
            return;
        }
        Runnable line = () -> terminal.tell("warning: " + (list == null ? "" : list.label() + ": ") + warning);
        if (bar == null) {
            line.run();
        } else {
            bar.above(line);
        }
    }

    @Override
    public synchronized void finished(ListName list, @Nullable SyncException failure) {
        done++;
        long read = requireNonNullElse(itemsByList.remove(list), 0L);
        if (bar != null) {
            bar.show(done, items);
        } else if (read > 0) {
            terminal.tell("[" + done + "/" + planned + "] " + list.label() + ": " + Formats.count(read, "item")
                    + (failure == null ? "" : ", then failed"));
        }
    }

    /** Takes the bar off the screen. */
    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
