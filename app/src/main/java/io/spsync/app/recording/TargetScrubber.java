package io.spsync.app.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.source.ServerPaths;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Replaces the ids, names and tokens in requests and links, so that a link still leads to the reply that it gave. */
record TargetScrubber(NameScrubber names, HttpUrl graph) {
    /** The origin of every link in a recording that led back to Graph. */
    static final String ORIGIN = "https://graph.invalid";

    private static final Pattern FIELD_SELECTION = Pattern.compile("(?s)fields\\(\\$select=(.*)\\)");
    private static final String SHARE = "u!";

    String link(String link) {
        HttpUrl url = HttpUrl.parse(link);
        boolean toGraph = url != null
                && url.scheme().equals(graph.scheme())
                && url.host().equals(graph.host())
                && url.port() == graph.port();
        return url != null && toGraph ? ORIGIN + target(Sampler.target(url)) : names.url(link);
    }

    String target(String target) {
        String[] halves = target.split("\\?", 2);
        List<String> path = new ArrayList<>();
        String before = "";
        boolean inSitePath = false;
        for (String encoded : halves[0].split("/", -1)) {
            String segment = ServerPaths.decode(encoded);
            path.add(inSitePath ? NameScrubber.encode(names.name(segment)) : segment(before, segment));
            inSitePath |= segment.endsWith(":");
            before = segment;
        }
        return String.join("/", path)
                + (halves.length == 1
                        ? ""
                        : Stream.of(halves[1].split("&")).map(this::option).collect(Collectors.joining("&", "?", "")));
    }

    private String segment(String before, String segment) {
        if (before.equals("lists")) {
            return NameScrubber.encode(names.name(segment));
        } else if (Vocabulary.ROUTES.has(segment)) {
            return segment;
        } else if (before.equals("sites") && !segment.contains(",") && !NameScrubber.isGuid(segment)) {
            return segment.endsWith(":") ? names.host(segment.replace(":", "")) + ":" : names.host(segment);
        } else if (before.equals("shares") && segment.matches(SHARE + "[\\w-]+")) {
            String link = new String(Base64.getUrlDecoder().decode(segment.substring(SHARE.length())), UTF_8);
            return SHARE
                    + Base64.getUrlEncoder()
                            .withoutPadding()
                            .encodeToString(names.url(link).getBytes(UTF_8));
        }
        return segment.startsWith("delta(")
                ? "delta(token=" + names.opaque(segment) + ")"
                : NameScrubber.encode(names.id(segment)).replace("%2C", ",").replace("%21", "!");
    }

    private String option(String encoded) {
        String[] halves = encoded.split("=", 2);
        String name = ServerPaths.decode(halves[0]);
        String value = halves.length == 1 ? "" : ServerPaths.decode(halves[1]);
        Matcher fields = FIELD_SELECTION.matcher(value);
        if ((name + "=" + value).matches("\\$top=\\d{1,4}|token=latest|search=\\*")) {
            return name + "=" + value;
        } else if (name.equals("$expand") && fields.matches()) {
            return "$expand=fields($select=" + each(fields.group(1), column -> NameScrubber.encode(names.name(column)))
                    + ")";
        } else if (name.equals("$expand") || name.equals("$select")) {
            return name + "=" + each(value, key -> Vocabulary.PROPERTIES.has(key) ? key : names.opaque(key));
        }
        return (Vocabulary.ROUTES.has(name) ? name : names.opaque(name)) + "=" + names.opaque(value);
    }

    private static String each(String list, UnaryOperator<String> scrub) {
        return Stream.of(list.split(",")).map(scrub).collect(Collectors.joining(","));
    }
}
