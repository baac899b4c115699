package io.spsync.app.output;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.SyncException;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Shows on stderr how the engine is getting on, and each warning once. A small run's warnings show as they come. A
 * large one's wait until it is closed, so that like ones can be folded.
 */
public final class ProgressListener implements Listener, AutoCloseable {
    private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(5);

    private static final int SMALL_RUN = 20;

    private final Terminal terminal;
    private final boolean quiet;
    private final List<Remark> held = new ArrayList<>();
    private boolean small;
    private final Set<List<String>> warnings = new HashSet<>();
    private final Map<ListName, Long> itemsByList = new HashMap<>();
    private @Nullable Bar bar;
    private int planned;
    private int done;
    private long items;
    private long lastLine = System.nanoTime();

    /** @param quiet whether to leave out progress, and the warnings that every run repeats */
    public ProgressListener(Terminal terminal, boolean quiet) {
        this.terminal = terminal;
        this.quiet = quiet;
    }

    @Override
    public synchronized void planned(List<ListName> lists) {
        close();
        planned = lists.size();
        done = 0;
        small = planned <= SMALL_RUN && lists.stream().noneMatch(ListName::combined);
        if (!quiet && terminal.redraws() && planned > 0) {
            bar = new Bar(terminal.err(), planned);
        }
    }

    @Override
    public synchronized void advanced(ListName list, int more) {
        items += more;
        itemsByList.merge(list, (long) more, Long::sum);
        if (bar != null) {
            bar.show(done, items);
        } else if (!quiet && System.nanoTime() - lastLine > (small ? 1 : 6) * NANOS_BETWEEN_LINES) {
            lastLine = System.nanoTime();
            terminal.tell(done + " of " + Formats.count(planned, "list") + " done, " + Formats.count(items, "item")
                    + " so far");
        }
    }

    @Override
    public synchronized void warned(@Nullable ListName list, String warning) {
        if (!isNew(list, warning)) {
            return;
        }
        Remark remark = new Remark(list, warning);
        Runnable line = () -> terminal.tell("warning: " + remark.line());
        if (!small) {
            held.add(remark);
        } else if (bar == null) {
            line.run();
        } else {
            bar.above(line);
        }
    }

    @Override
    public synchronized void noted(@Nullable ListName list, String warning) {
        if (quiet) {
            isNew(list, warning);
        } else {
            warned(list, warning);
        }
    }

    private boolean isNew(@Nullable ListName list, String warning) {
        return warnings.add(list == null ? List.of(warning) : List.of(list.siteUrl(), list.title(), warning));
    }

    @Override
    public synchronized void finished(ListName list, @Nullable SyncException failure) {
        done++;
        long read = requireNonNullElse(itemsByList.remove(list), 0L);
        if (bar != null) {
            bar.show(done, items);
        } else if (read > 0 && small && !quiet) {
            terminal.tell("[" + done + "/" + planned + "] " + list.label() + ": " + Formats.count(read, "item")
                    + (failure == null ? "" : ", then failed"));
        }
    }

    /** Takes the bar off the screen, and shows the warnings that were held. */
    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
        Remark.screenful(held).forEach(line -> terminal.tell("warning: " + line));
        held.clear();
    }
}
