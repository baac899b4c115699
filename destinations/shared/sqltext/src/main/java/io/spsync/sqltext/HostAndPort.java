package io.spsync.sqltext;

/** @param host an IPv6 address is in brackets */
public record HostAndPort(String host, int port) {
    /** Whether it is on this machine, by its name alone. */
    public boolean isLoopback() {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
