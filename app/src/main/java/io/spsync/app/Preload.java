package io.spsync.app;

import io.spsync.core.destination.DestinationFactory;
import java.security.Security;
import java.util.Calendar;

/**
 * Loads, on another core, what nearly every command needs and what depends on no argument, while the main thread reads
 * the command line and the config.
 */
final class Preload {
    private Preload() {}

    static void start() {
        Thread thread = new Thread(Preload::load, "spsync-preload");
        thread.setDaemon(true);
        // The command meets the same failure later, and explains it.
        thread.setUncaughtExceptionHandler((failed, failure) -> {});
        thread.start();
    }

    private static void load() {
        // This opens every jar.
        DestinationFactory.installed();
        // The HTTP client looks through these.
        Security.getProviders();
        // The database drivers need the locale's data.
        Calendar.getInstance();
    }
}
