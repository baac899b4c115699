package io.spsync.app.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.Cloud;
import io.spsync.core.destination.DataType;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Replaces names, addresses, logins and ids. Every spelling of a name gets the same replacement, so that a column's
 * title, a formula and the config still mean the same column, and a path still lies within its list.
 */
record NameScrubber(Substitutes pseudonyms) {
    static final String GUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final String ESCAPED_SPACE = "_x0020_";

    /** The affixes by which SPSync recognises a kind of column, or the id of a lookup. */
    private static final Pattern AFFIXED = Pattern.compile("(?s)(OData_|_Compliance|MediaService)(.+)|(.+)(LookupId)");

    private static final Pattern LOCATION_PART =
            Pattern.compile("(CountryOrRegion|State|City|PostalCode|Street|GeoLoc|DispName)\\d");
    private static final Pattern FORMULA_TOKEN =
            Pattern.compile("(?s)(\"[^\"]*+\"?)|\\[((?:\\\\.|]]|[^]])*+)]?|((?:[^\\p{Punct}\\s]|_)++)(\\s*+\\()?");
    private static final Pattern SHAREPOINT_HOST =
            Pattern.compile("([^.]+?)((?:-my)?\\.sharepoint(?:\\.com|\\.us|-mil\\.us|\\.cn))");
    private static final Pattern ETAG = Pattern.compile("(\"?(?:c:)?)(\\{?" + GUID + "}?)(,\\d{1,6}\"?)");
    private static final String ALL_USERS = "spo-grid-all-users/";

    static boolean isGuid(String text) {
        return text.matches("\\{?" + GUID + "}?");
    }

    String name(String text) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("[\\s\\p{Z}]", " ");
        if (Vocabulary.NAMES.has(name.strip()) || LOCATION_PART.matcher(name).matches()) {
            return name;
        } else if (isGuid(name)) {
            return guid(name);
        }
        Matcher affixed = AFFIXED.matcher(name);
        if (affixed.matches()) {
            return affixed.group(1) != null
                    ? affixed.group(1) + part(affixed.group(2))
                    : part(affixed.group(3)) + affixed.group(4);
        }
        int dot = name.lastIndexOf('.');
        return dot > 0 && Vocabulary.EXTENSIONS.has(name.substring(dot + 1))
                ? part(name.substring(0, dot)) + name.substring(dot)
                : phrases(name);
    }

    /** A path that is not encoded. */
    String path(String path) {
        return Stream.of(path.split("/", -1)).map(this::name).collect(Collectors.joining("/"));
    }

    String url(String text) {
        HttpUrl url = HttpUrl.parse(text.strip());
        if (url == null) {
            return opaque(text);
        }
        String path = url.pathSegments().stream()
                .map(segment -> encode(name(segment)))
                .collect(Collectors.joining("/"));
        String query = IntStream.range(0, url.querySize())
                .mapToObj(i -> encode(name(url.queryParameterName(i))) + "="
                        + encode(parameter(Objects.toString(url.queryParameterValue(i), ""))))
                .collect(Collectors.joining("&"));
        return url.scheme() + "://" + host(url.host()) + (path.isEmpty() ? "" : "/" + path)
                + (query.isEmpty() ? "" : "?" + query);
    }

    String host(String text) {
        String host = Cloud.withoutProxy(text.strip()).toLowerCase(Locale.ROOT);
        Matcher tenant = SHAREPOINT_HOST.matcher(host);
        return tenant.matches() ? opaque(tenant.group(1)) + tenant.group(2) : opaque(host) + ".example";
    }

    /** With its braces, and in its case. */
    String guid(String text) {
        String bare = text.replaceAll("[{}]", "");
        String other = Vocabulary.IDS.has(bare) ? bare : pseudonyms.guid(bare);
        return text.replace(bare, bare.equals(bare.toLowerCase(Locale.ROOT)) ? other : other.toUpperCase(Locale.ROOT));
    }

    /** Of anything. The numbers of items, people and versions stay, since they only count. */
    String id(String id) {
        if (id.matches("\\d{1,10}(\\.\\d{1,3})?") || Vocabulary.NAMES.has(id) || Vocabulary.IDS.has(id)) {
            return id;
        } else if (isGuid(id)) {
            return guid(id);
        } else if (id.matches("[^,]+(, ?" + GUID + "){1,2}")) {
            String[] parts = id.split(", ?");
            return host(parts[0])
                    + Stream.of(parts).skip(1).map(part -> "," + guid(part)).collect(Collectors.joining());
        } else if (id.matches("0x\\p{XDigit}+")) {
            String parent = Vocabulary.IDS.words().stream()
                    .filter(id.toLowerCase(Locale.ROOT)::startsWith)
                    .max(Comparator.comparingInt(String::length))
                    .orElseThrow();
            return id.substring(0, parent.length()) + "00"
                    + pseudonyms.guid(id).replace("-", "").toUpperCase(Locale.ROOT);
        }
        return (id.startsWith("b!") ? "b!" : "") + opaque(id);
    }

    String etag(String text) {
        Matcher etag = ETAG.matcher(text);
        return etag.matches() ? etag.group(1) + guid(etag.group(2)) + etag.group(3) : opaque(text);
    }

    /** A claim, such as {@code i:0#.f|membership|ada@contoso.com}, or an email address. */
    String login(String text) {
        return Stream.of(text.strip().toLowerCase(Locale.ROOT).split("\\|", -1))
                .map(this::claimPart)
                .collect(Collectors.joining("|"));
    }

    /** Its operators stay, and its references follow the columns' titles. */
    String formula(String formula) {
        return FORMULA_TOKEN.matcher(formula).replaceAll(token -> Matcher.quoteReplacement(formulaToken(token)));
    }

    /** Nothing of the text's form is kept, unless it is empty. */
    String opaque(String text) {
        return text.isEmpty() ? "" : pseudonyms.word("text " + text);
    }

    static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20").replace("%3A", ":");
    }

    /** What is left of a name without one affix. No real name is long enough to have many. */
    private String part(String rest) {
        return rest.length() > DataType.SHORT_TEXT_LENGTH ? phrases(rest) : name(rest);
    }

    /** The parts of a location are titled like "Office: City", after the location itself. */
    private String phrases(String name) {
        return Stream.of(name.split(":", -1)).map(this::phrase).collect(Collectors.joining(":"));
    }

    /** As a whole, since a word that SharePoint's own names share with it would give its replacement away. */
    private String phrase(String written) {
        String plain = ESCAPE.matcher(written)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                .replaceAll("[\\s\\p{Z}]+", " ")
                .strip();
        if (plain.isEmpty()) {
            return written.isEmpty() ? "" : " ";
        }
        String key = plain.toLowerCase(Locale.ROOT);
        String word = pseudonyms.word("name " + key);
        char first = Character.isUpperCase(plain.charAt(0)) ? Character.toUpperCase(word.charAt(0)) : word.charAt(0);
        // Graph and SPSync treat a name otherwise when it starts with an escape or an underscore.
        String start = ESCAPE.matcher(written).lookingAt()
                ? "_x00" + Integer.toHexString(first) + "_"
                : (plain.startsWith("_") ? "_" : "") + first;
        String space = written.contains(ESCAPED_SPACE) ? ESCAPED_SPACE : " ";
        return start + word.substring(1) + (plain.contains(" ") ? space + pseudonyms.word("rest " + key) : "");
    }

    private String parameter(String value) {
        if (isGuid(value)) {
            return guid(value);
        }
        return value.startsWith("/") ? path(value) : opaque(value);
    }

    private String claimPart(String part) {
        if (Vocabulary.CLAIMS.has(part)) {
            return part;
        } else if (part.matches(GUID + "(_o)?")) {
            return guid(part.replace("_o", "")) + (part.endsWith("_o") ? "_o" : "");
        } else if (part.startsWith(ALL_USERS)) {
            return ALL_USERS + opaque(part);
        }
        int at = part.lastIndexOf('@');
        return at < 0
                ? opaque(part)
                : opaque(part) + (part.contains("#ext#") ? "#ext#@" : "@") + opaque(part.substring(at)) + ".example";
    }

    private String formulaToken(MatchResult token) {
        if (token.group(1) != null) {
            return '"' + opaque(token.group(1)) + '"';
        } else if (token.group(2) != null) {
            return "[" + name(token.group(2).replace("]]", "]").replaceAll("\\\\([\\[\\]])", "$1")) + "]";
        }
        String word = token.group(3);
        if (word.matches("\\d+([eE]\\d*)?")) {
            return pseudonyms.digits("formula " + word, 2) + (token.group(4) == null ? "" : "(");
        }
        return (Vocabulary.FORMULA_WORDS.has(word) ? word : name(word)) + (token.group(4) == null ? "" : "(");
    }
}
