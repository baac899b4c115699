package io.spsync.app.output;

import io.spsync.core.Timekeeper;
import io.spsync.engine.TableProgress;
import java.time.Duration;
import java.time.Instant;

/** Tells on stderr how a migration or an adoption is getting on: a line for each step, and one every few seconds. */
public final class TableProgressLines implements TableProgress {
    private static final Duration EVERY = Duration.ofSeconds(5);

    private final Terminal terminal;
    private final Timekeeper time;
    private Instant told;
    private int tables;
    private int done;
    private long rows;

    public TableProgressLines(Terminal terminal, Timekeeper time) {
        this.terminal = terminal;
        this.time = time;
        this.told = time.now();
    }

    @Override
    public void began(Step step, int count) {
        tables = count;
        done = 0;
        rows = 0;
        String doing = switch (step) {
            case CHECK -> "Checking the values of ";
            case COPY -> "Copying ";
            case COMPARE -> "Comparing ";
            case RENUMBER -> "Renumbering the old rows of ";
        };
        tell(doing + Formats.count(count, "table") + ".");
    }

    @Override
    public void advanced(String table, long more) {
        rows += more;
        if (!time.now().isBefore(told.plus(EVERY))) {
            tell("  " + Formats.count(rows, "row") + " so far, at table " + (done + 1) + " of " + tables + ", "
                    + table);
        }
    }

    @Override
    public void finished(String table) {
        done++;
    }

    private void tell(String line) {
        told = time.now();
        terminal.tell(line);
    }
}
