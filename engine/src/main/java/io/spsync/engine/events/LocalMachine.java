package io.spsync.engine.events;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The account and the machine that this process runs on. */
final class LocalMachine {
    static final String ACCOUNT = System.getProperty("user.name", "");
    static final String HOST = host();

    private LocalMachine() {}

    /** The JDK's own way comes last, since it asks DNS, which can take seconds. */
    private static String host() {
        Path linux = Path.of("/proc/sys/kernel/hostname");
        String windows = System.getenv("COMPUTERNAME");
        try {
            if (windows != null) {
                return windows;
            }
            return Files.isReadable(linux)
                    ? String.join("", Files.readAllLines(linux))
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException unknown) {
            return "";
        }
    }
}
