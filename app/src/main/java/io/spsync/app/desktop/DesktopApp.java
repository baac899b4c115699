package io.spsync.app.desktop;

import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.screens.AgentScreen;
import io.spsync.app.desktop.screens.Copies;
import io.spsync.app.desktop.screens.CopyScreens;
import io.spsync.app.desktop.screens.HeldScreen;
import io.spsync.app.desktop.screens.HelpScreens;
import io.spsync.app.desktop.screens.ListScreens;
import io.spsync.app.desktop.screens.RunScreens;
import io.spsync.app.desktop.screens.SiteScreens;
import io.spsync.app.desktop.screens.TakeoverScreens;
import io.spsync.app.desktop.screens.UseScreens;
import io.spsync.app.desktop.store.SavedReplications;
import io.spsync.app.desktop.store.Vault;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.desktop.web.WebServer;
import io.spsync.app.desktop.wizard.Wizard;
import io.spsync.app.runtime.Host;
import io.spsync.core.ErrorCode;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import io.spsync.signin.SystemKeychain;
import io.spsync.signin.UserFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Consumer;

/** The running app: its pages, and the schedules of the saved replications. */
public final class DesktopApp implements AutoCloseable {
    private final SavedReplications library;
    private final FileChannel lock;
    private final Replications replications;
    private final WebServer server;

    /** @param port 0 for any that is free */
    public DesktopApp(Host host, int port, Consumer<Throwable> trace) {
        Map<String, String> environment = host.environment();
        library = new SavedReplications(UserFolder.of(environment));
        lock = lock(library);
        Path secrets = library.folder().resolve("secrets");
        Vault vault =
                new Vault(secrets, SystemKeychain.find(secrets, environment).orElse(null));
        replications = new Replications(library, vault, host, trace);
        Routes routes = new Routes();
        new RunScreens(replications).addTo(routes);
        new CopyScreens(replications).addTo(routes);
        new ListScreens(new Copies(replications)).addTo(routes);
        new SiteScreens(replications).addTo(routes);
        new UseScreens(replications).addTo(routes);
        new AgentScreen(replications).addTo(routes);
        new HeldScreen(replications).addTo(routes);
        new TakeoverScreens(replications).addTo(routes);
        new HelpScreens(replications).addTo(routes);
        new Wizard(replications).addTo(routes);
        server = new WebServer(port, routes, trace);
        replications.open();
    }

    /** It holds this launch's token. */
    public URI link() {
        return server.link();
    }

    /** It leads to {@link #link} once, so a browser's command line may hold it. */
    public URI oneTimeLink() {
        return server.oneTimeLink();
    }

    @Override
    public void close() {
        server.close();
        replications.close();
        library.sample().close();
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Two apps on one folder would both keep its schedules, and write over each other's history. */
    private static FileChannel lock(SavedReplications library) {
        try {
            Files.createDirectories(library.folder());
            Files.createDirectories(library.copies());
            FileChannel channel = FileChannel.open(
                    library.folder().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw alreadyRunning();
            }
            return channel;
        } catch (OverlappingFileLockException held) {
            throw alreadyRunning();
        } catch (IOException e) {
            throw SyncException.config(
                    "The app cannot write in " + library.folder() + " (" + FileFailures.cause(e) + ").",
                    "Set SPSYNC_HOME to a folder of your own.",
                    e);
        }
    }

    private static SyncException alreadyRunning() {
        return new SyncException(
                ErrorCode.LOCKED,
                "The app is already running for this user.",
                "Open the link that it printed, or stop it with Ctrl-C in its window.");
    }
}
