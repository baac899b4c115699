package io.spsync.duckdb;

import com.sun.management.OperatingSystemMXBean;
import io.spsync.core.SyncException;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryScope;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The process that runs one query. It ends when it takes too much memory, and when its parent does. */
final class QueryProcess {
    static final int OUT_OF_MEMORY = 3;

    private static final long MEMORY_BYTES = 3L << 30;
    private static final Duration CHECK_EVERY = Duration.ofMillis(10);

    record Request(String file, String schema, String sql, QueryScope scope, QueryLimits limits)
            implements Serializable {}

    private QueryProcess() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException, SQLException {
        Request request = (Request) new ObjectInputStream(System.in).readObject();
        ObjectOutputStream out = new ObjectOutputStream(System.out);
        QuerySnapshot snapshot = new QuerySnapshot(Path.of(System.getProperty("java.io.tmpdir")));
        watch();
        out.writeBoolean(true);
        out.flush();
        try {
            out.writeObject(snapshot.run(request));
        } catch (SyncException failure) {
            out.writeObject(failure);
        } catch (OutOfMemoryError full) {
            out.writeObject(QueryLimits.tooLarge());
        }
        out.flush();
        System.exit(0);
    }

    private static void watch() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long most = system.getCommittedVirtualMemorySize() + MEMORY_BYTES;
        new Thread(() -> {
                    while (system.getCommittedVirtualMemorySize() <= most) {
                        LockSupport.parkNanos(CHECK_EVERY.toNanos());
                    }
                    Runtime.getRuntime().halt(OUT_OF_MEMORY);
                })
                .start();
        new Thread(() -> {
                    try {
                        System.in.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException parentGone) {
                        // A broken pipe says the same as a closed one.
                    }
                    Runtime.getRuntime().halt(1);
                })
                .start();
    }
}
