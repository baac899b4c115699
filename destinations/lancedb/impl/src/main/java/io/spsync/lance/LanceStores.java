package io.spsync.lance;

import io.spsync.core.SyncException;
import io.spsync.core.destination.AddOnKinds;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory.Option;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.core.destination.whole.WholeRowDestination;
import java.nio.Buffer;
import java.nio.file.Path;
import org.lance.JniLoader;

/** The add-on's way in. The kind's factory has checked the folder's path and made it absolute. */
public final class LanceStores implements AddOnKinds {
    @Override
    public Destination open(String kind, Capabilities capabilities, DestinationSettings settings) {
        loadLibrary();
        Folder folder = Folder.at(Path.of(settings.option(Option.CONNECTION).orElseThrow()), settings.readOnly());
        LanceStore store = new LanceStore(folder, new LanceMaintenance(settings.time()));
        return new WholeRowDestination(
                capabilities, DestinationState.held(store, folder.path().toString(), settings, folder::tryLock), store);
    }

    private static void loadLibrary() {
        if (!Buffer.class.getModule().isOpen("java.nio", LanceStores.class.getModule())) {
            throw SyncException.config(
                    "Lance needs access to Java's buffers, which this JVM was not started with.",
                    "Give Java the option --add-opens=java.base/java.nio=ALL-UNNAMED.");
        }
        try {
            JniLoader.ensureLoaded();
        } catch (LinkageError unfit) {
            throw SyncException.config(
                    "Lance's native library could not be loaded from " + System.getProperty("java.io.tmpdir") + ".",
                    "That folder needs 200 MB free and must allow programs to run; JAVA_OPTS=-Djava.io.tmpdir=FOLDER"
                            + " names another. On Linux the library needs glibc, which Alpine lacks.",
                    unfit);
        }
    }
}
