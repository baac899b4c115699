package io.spsync.app.recording;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sample of a tenant's replies and the config that asked for them, with nothing of the tenant's content. */
public final class Recording {
    static final int FORMAT = 1;
    static final int MAX_BYTES = 48 << 20;

    private static final String FORMAT_KEY = "spsync_recording";
    private static final List<String> ABOUT = List.of(
            "A sample of what Microsoft Graph told SPSync. Replay it with: spsync demo --replay FILE",
            "Names, addresses, values, numbers, dates, GUIDs and tokens are replaced at random. Made-up words have eight letters.",
            "Kept: Microsoft's own words, column types, items' ids, which values are blank or equal, time zones and languages.");

    /** None of these can name a server, a file or a program. */
    private static final List<String> CONFIG_KEYS =
            List.of("sites", "defaults", "deletes", "purge_deleted_after", "create_reporting_views");

    private final JsonNode config;
    private final List<Exchange> exchanges;

    Recording(JsonNode config, List<Exchange> exchanges) {
        this.config = config;
        this.exchanges = exchanges;
    }

    /** Takes UTF-8 and UTF-16, with or without a byte-order mark. */
    public static Recording read(Path file) {
        JsonNode root;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw refusal(file, "is larger than " + (MAX_BYTES >> 20) + " MB, which no recording is");
            }
            root = Json.MAPPER.readTree(bytes);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw refusal(
                    file,
                    "is not a whole recording: its JSON is broken or too deep"
                            + (at == null ? "" : " at line " + at.getLineNr()));
        } catch (NoSuchFileException e) {
            throw refusal(file, "does not exist");
        } catch (NumberFormatException e) {
            throw refusal(file, "is not a whole recording: it has a number that cannot be read");
        } catch (IOException e) {
            throw refusal(file, "cannot be read as text (" + FileFailures.cause(e) + ")");
        }
        if (!root.path(FORMAT_KEY).isInt()) {
            throw refusal(file, "is not a recording");
        } else if (root.path(FORMAT_KEY).intValue() != FORMAT) {
            throw SyncException.config(
                    file + " is in a format that this version cannot replay.",
                    "Use the version of SPSync that made it.");
        } else if (!root.path("config").path("sites").isArray()
                || !root.path("exchanges").isArray()) {
            throw refusal(file, "lacks its sites or its exchanges");
        }
        List<Exchange> exchanges = new ArrayList<>();
        for (JsonNode node : root.path("exchanges")) {
            exchanges.add(exchange(node)
                    .orElseThrow(() ->
                            refusal(file, "lacks a request or a valid status in exchange " + (exchanges.size() + 1))));
        }
        return new Recording(root.path("config"), exchanges);
    }

    /** Whether the path is free, or holds an earlier recording. */
    public static boolean mayReplace(Path file) {
        try {
            if (Files.exists(file) && Files.size(file) > 0) {
                read(file);
            }
            return true;
        } catch (IOException | SyncException somethingElse) {
            return false;
        }
    }

    /** JSON in ASCII, with a line for each item. */
    String text(List<Assumption> assumptions) {
        Stream<String> verdicts =
                assumptions.stream().map(each -> Json.write(each.verdict().heading() + ": " + each.statement()));
        return "{\"" + FORMAT_KEY + "\": " + FORMAT + ",\n"
                + "\"about\": " + lines(ABOUT.stream().map(Json::write), " ") + ",\n"
                + "\"assumptions\": " + lines(verdicts, " ") + ",\n"
                + "\"config\": " + Json.write(config) + ",\n"
                + "\"exchanges\": " + lines(exchanges.stream().map(Recording::text), " ") + "}\n";
    }

    /** The config's choice of sites, lists and columns, as YAML that reads no environment variable. */
    String selection() {
        return CONFIG_KEYS.stream()
                .filter(config::has)
                .map(key -> key + ": " + Json.write(config.path(key)).replace("${", "$${") + "\n")
                .collect(Collectors.joining());
    }

    List<Exchange> exchanges() {
        return exchanges;
    }

    private static Optional<Exchange> exchange(JsonNode node) {
        String target = node.path("get").asText();
        int status = node.path("status").asInt(-1);
        return target.startsWith("/") && (status == Exchange.NO_REPLY || (status >= 200 && status <= 599))
                ? Optional.of(new Exchange(
                        target,
                        Route.of(target),
                        status,
                        Exchange.headers(name -> node.path("headers").path(name).asText()),
                        node.path("body"),
                        node.path("cut").asBoolean()))
                : Optional.empty();
    }

    private static String text(Exchange exchange) {
        return "{\"get\": " + Json.write(exchange.target()) + ", \"status\": " + exchange.status()
                + (exchange.headers().isEmpty() ? "" : ", \"headers\": " + Json.write(exchange.headers()))
                + (exchange.cut() ? ", \"cut\": true" : "")
                + (exchange.body().isMissingNode() ? "" : ",\n  \"body\": " + text(exchange.body()))
                + "}";
    }

    private static String text(JsonNode body) {
        if (!body.path("value").has(0)) {
            return Json.write(body);
        }
        return body.propertyStream()
                .map(member -> Json.write(member.getKey()) + ":"
                        + (member.getKey().equals("value")
                                ? lines(member.getValue().valueStream().map(Json::write), "   ")
                                : Json.write(member.getValue())))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String lines(Stream<String> elements, String indent) {
        return elements.collect(Collectors.joining(",\n" + indent, "[\n" + indent, "]"));
    }

    private static SyncException refusal(Path file, String problem) {
        return SyncException.config(file + " " + problem + ".", "Give --replay a file as `spsync record` wrote it.");
    }
}
