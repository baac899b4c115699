package io.spsync.app.output;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar of lists done, since SharePoint never says how many items a list has. Needs no ANSI codes. */
final class Bar {
    private static final int WIDTH = 78;

    private final Line line;
    private final ProgressBar bar;

    Bar(PrintWriter screen, int lists) {
        line = new Line(screen);
        bar = new ProgressBarBuilder()
                .setTaskName("Lists")
                .setInitialMax(lists)
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .continuousUpdate()
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(line::draw, WIDTH))
                .build();
    }

    void show(int listsDone, long items) {
        bar.stepTo(listsDone).setExtraMessage(Formats.count(items, "item"));
    }

    void above(Runnable printing) {
        line.above(printing);
    }

    void close() {
        bar.close();
        line.end();
    }

    /** The screen's last line, which the library redraws from a thread of its own. */
    private static final class Line {
        private final PrintWriter screen;
        private boolean ended;

        Line(PrintWriter screen) {
            this.screen = screen;
        }

        synchronized void draw(String text) {
            if (!ended) {
                screen.print("\r" + text + " ".repeat(Math.max(0, WIDTH - text.length())) + "\r");
                screen.flush();
            }
        }

        synchronized void above(Runnable printing) {
            draw("");
            printing.run();
        }

        synchronized void end() {
            draw("");
            ended = true;
        }
    }
}
