package io.spsync.sqltext;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The connection strings of one engine.
 *
 * @param schemes a pattern for the schemes of its URIs, without {@code jdbc:} before or {@code +driver} after
 * @param keywords among them host, database, user and password, so spelt
 * @param remedy for any string that cannot be read
 */
public record ConnectionSyntax<K extends Enum<K> & Keyword>(
        String product, String schemes, Class<K> keywords, String remedy) {
    private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d+))?");

    /** A URI's host comes with its port. An empty value counts as not given. */
    public Map<K, String> parse(String pasted) {
        return new ConnectionReader<>(this).read(pasted);
    }

    /** How a value that holds {@code ;} is wrapped: in quotes by ADO.NET, in braces by ODBC and JDBC. */
    public enum Quoting {
        QUOTES,
        BRACES,
        EITHER
    }

    /** Reads only pairs with semicolons between. */
    public Map<K, String> parsePairs(String pasted, Quoting quoting) {
        return new ConnectionReader<>(this).readPairs(pasted, quoting);
    }

    public SyncException invalid(String why) {
        return new SyncException(ErrorCode.CONFIG, "destination.connection " + why + ".", remedy);
    }

    /** Whether the keyword is given, as this value in any of its spellings. */
    public boolean says(Map<K, String> given, K keyword, boolean expected) {
        return switch (Keyword.plain(given.getOrDefault(keyword, ""))) {
            case "" -> false;
            case "true", "yes", "on", "1", "require" -> expected;
            case "false", "no", "off", "0" -> !expected;
            default -> throw invalid("has a value other than true or false for " + keyword.spelling());
        };
    }

    /** The file that the keyword names, which must be readable. A relative path starts at the folder. */
    public Optional<Path> file(Map<K, String> given, K keyword, Path folder) {
        String name = given.get(keyword);
        if (name == null) {
            return Optional.empty();
        }
        try {
            Path file = name.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), name.substring(2))
                    : folder.resolve(name);
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw invalid("names a file in " + keyword.spelling() + " that cannot be read: " + file);
            }
            return Optional.of(file);
        } catch (InvalidPathException notAPath) {
            throw invalid("has a " + keyword.spelling() + " that is not a file path");
        }
    }

    /** @param port counts unless the name ends in one */
    public HostAndPort endpoint(String name, String port) {
        if (name.isEmpty() || name.startsWith("/")) {
            throw invalid("names no host (a Unix socket cannot be used; have an auth proxy listen on a port)");
        }
        boolean bareIpv6 = !name.startsWith("[") && name.indexOf(':') != name.lastIndexOf(':');
        Matcher host = HOST.matcher(bareIpv6 ? "[" + name + "]" : name);
        if (!host.matches()) {
            throw invalid("has a host or port that cannot be read");
        }
        String number = host.group(2) != null ? host.group(2) : port;
        if (!number.matches("[1-9]\\d{0,4}") || Integer.parseInt(number) > 65_535) {
            throw invalid("has a port that is not a number from 1 to 65535");
        }
        return new HostAndPort(host.group(1), Integer.parseInt(number));
    }

    Optional<K> spelt(String key) {
        String plain = " " + Keyword.plain(key) + " ";
        return Arrays.stream(keywords.getEnumConstants())
                .filter(keyword -> (" " + keyword.spellings() + " ").contains(plain))
                .findFirst();
    }
}
