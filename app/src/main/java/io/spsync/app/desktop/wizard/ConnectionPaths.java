package io.spsync.app.desktop.wizard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes in full the paths that a connection string gives from its config's folder. All else stays as it is. */
final class ConnectionPaths {
    /** In lower case, and without spaces, hyphens and underscores. */
    private static final Set<String> KEYWORDS = Set.of(("sslrootcert rootcertificate sslca serversslcert"
                    + " cacertificatefile servercertificate cafile sslcert sslcertificate sslkey keystore"
                    + " certificatefile truststore tnsadmin configdir walletlocation mywalletdirectory wallet")
            .split(" "));

    private static final Pattern QUERY_PAIR = Pattern.compile("[?&]([\\w-]+)=([^&]*)");
    private static final Pattern LIBPQ_START = Pattern.compile("\\s*\\w+\\s*=\\s*(?:'|[^;\\s]*\\s+\\w+\\s*=)");
    private static final Pattern LIBPQ_PAIR =
            Pattern.compile("(\\w+)\\s*=\\s*('(?:[^'\\\\]|\\\\.)*+'|(?:[^\\s\\\\]|\\\\.)*+)");
    private static final Pattern ADO_PAIR =
            Pattern.compile("(?:^|;)([\\w -]+)=\\s*(\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|\\{(?:[^}]|}})*+}|[^;]*+)");

    private ConnectionPaths() {}

    static String inFull(String connection, Path folder) {
        if (LIBPQ_START.matcher(connection).lookingAt()) {
            return rewrite(connection, folder, LIBPQ_PAIR);
        }
        boolean pairs = connection.matches("(?is)\\s*([\\w -]+=|jdbc:sqlserver:).*");
        return rewrite(connection, folder, pairs ? ADO_PAIR : QUERY_PAIR);
    }

    /** Whether there is such a file or folder, and the path depends on where it starts. */
    static boolean isBelow(Path folder, String path) {
        try {
            return !path.isEmpty() && !Path.of(path).isAbsolute() && Files.exists(folder.resolve(path));
        } catch (IllegalArgumentException notAPath) {
            return false;
        }
    }

    private static String rewrite(String connection, Path folder, Pattern syntax) {
        return syntax.matcher(connection).replaceAll(pair -> Matcher.quoteReplacement(rewrite(pair, folder, syntax)));
    }

    private static String rewrite(MatchResult pair, Path folder, Pattern syntax) {
        String path = unquoted(pair.group(2).strip(), syntax);
        if (!KEYWORDS.contains(pair.group(1).toLowerCase(Locale.ROOT).replaceAll("[ _-]", ""))
                || !isBelow(folder, path)) {
            return pair.group();
        }
        String whole = folder.resolve(path).toString().replace(File.separatorChar, '/');
        return pair.group().substring(0, pair.start(2) - pair.start()) + quoted(whole, pair.group(2), syntax);
    }

    private static String unquoted(String value, Pattern syntax) {
        if (syntax.equals(QUERY_PAIR)) {
            return value.matches(".*%(?!\\p{XDigit}{2}).*")
                    ? value
                    : URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        }
        String bare = value.matches("[\"'{].*[\"'}]") ? value.substring(1, value.length() - 1) : value;
        return syntax.equals(LIBPQ_PAIR) ? bare.replaceAll("\\\\(.)", "$1") : bare;
    }

    private static String quoted(String path, String before, Pattern syntax) {
        if (path.matches("[\\w/:.-]+")) {
            return path;
        } else if (syntax.equals(QUERY_PAIR)) {
            return URLEncoder.encode(path, UTF_8).replace("+", "%20");
        } else if (syntax.equals(LIBPQ_PAIR)) {
            return "'" + path.replaceAll("['\\\\]", "\\\\$0") + "'";
        } else if (!path.contains(";")) {
            return path;
        }
        return before.startsWith("{") ? "{" + path.replace("}", "}}") + "}" : '"' + path.replace("\"", "\"\"") + '"';
    }
}
