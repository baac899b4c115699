package io.spsync.app.process;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives one test class at a time the spare server, which tests stop and empty, whichever process runs the class. */
final class SparePostgres implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        FileChannel file = FileChannel.open(Path.of("target", "postgres-spare.lock"), CREATE, WRITE);
        // JUnit closes the file, and so frees the lock, after the class's last test.
        context.getStore(ExtensionContext.Namespace.create(SparePostgres.class)).put(FileChannel.class, file);
        file.lock();
    }
}
