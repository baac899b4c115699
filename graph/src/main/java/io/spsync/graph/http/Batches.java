package io.spsync.graph.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.Verbose;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many single reads through {@code $batch}, where each part succeeds, fails or is throttled by itself. */
public final class Batches {
    public static final int MAX_PARTS = 20;

    private final GraphClient client;
    private final BatchSize size;
    private final int unitsEach;
    private final IntFunction<String> path;
    private final BiConsumer<Integer, JsonNode> visitor;
    private final Predicate<GraphFailure> excusable;
    private final List<Integer> excused = new ArrayList<>();

    private Batches(
            GraphClient client,
            BatchSize size,
            int unitsEach,
            IntFunction<String> path,
            BiConsumer<Integer, JsonNode> visitor,
            Predicate<GraphFailure> excusable) {
        this.client = client;
        this.size = size;
        this.unitsEach = unitsEach;
        this.path = path;
        this.visitor = visitor;
        this.excusable = excusable;
    }

    /** Visits each id's body, in any order. Ids that are not found are passed over. */
    public static void getEach(
            GraphClient client,
            BatchSize size,
            List<Integer> ids,
            IntFunction<String> path,
            BiConsumer<Integer, JsonNode> visitor) {
        new Batches(client, size, GraphClient.ITEM_UNITS, path, visitor, failure -> false).read(ids, () -> false);
    }

    /** The same, but ids that are refused or locked are passed over too. Returns those. */
    public static List<Integer> getEachAllowed(
            GraphClient client,
            List<Integer> ids,
            int unitsEach,
            IntFunction<String> path,
            BiConsumer<Integer, JsonNode> visitor) {
        Batches batches = new Batches(client, new BatchSize(), unitsEach, path, visitor, Batches::isWithheld);
        // Where the batch itself is refused, so is every id.
        return GraphFailure.unlessRefused(() -> {
                    batches.read(ids, () -> false);
                    return batches.excused;
                })
                .orElse(ids);
    }

    /**
     * Like {@link #getEachAllowed}, for bodies that may be large. One that is over the limit of a reply is passed over too.
     *
     * @param full asked between two replies: whether to stop
     * @return the ids that it did not get to
     */
    public static List<Integer> getUntil(
            GraphClient client,
            BatchSize size,
            List<Integer> ids,
            int unitsEach,
            IntFunction<String> path,
            BiConsumer<Integer, JsonNode> visitor,
            BooleanSupplier full) {
        Batches batches = new Batches(
                client,
                size,
                unitsEach,
                path,
                visitor,
                failure -> isWithheld(failure) || failure.kind() == GraphFailure.Kind.TOO_LARGE);
        return GraphFailure.unlessRefused(() -> batches.read(ids, full)).orElse(List.of());
    }

    /** The ids in groups that fit in one request. */
    public static List<List<Integer>> groups(List<Integer> ids) {
        return IntStream.iterate(0, start -> start < ids.size(), start -> start + MAX_PARTS)
                .mapToObj(start -> ids.subList(start, Math.min(start + MAX_PARTS, ids.size())))
                .toList();
    }

    /**
     * Reads one group, or returns empty if only some of its items keep failing. While their neighbours answer that is no
     * outage, and must not hold up the list.
     */
    public static <T> Optional<T> unlessSomeFail(List<Integer> ids, Predicate<Integer> answered, Supplier<T> read) {
        return GraphFailure.unless(
                failure -> failure.kind() == GraphFailure.Kind.UNAVAILABLE
                        && failure.isOfParts()
                        && ids.stream().anyMatch(answered),
                read);
    }

    private static boolean isWithheld(GraphFailure failure) {
        return failure.refused() || failure.kind() == GraphFailure.Kind.SITE_LOCKED;
    }

    private List<Integer> read(List<Integer> ids, BooleanSupplier full) {
        for (int start = 0; start < ids.size(); start += MAX_PARTS) {
            int end = Math.min(start + MAX_PARTS, ids.size());
            Set<Integer> pending = new LinkedHashSet<>(ids.subList(start, end));
            Attempts attempts = client.attempts();
            while (!pending.isEmpty()) {
                if (full.getAsBoolean()) {
                    return Stream.concat(pending.stream(), ids.stream().skip(end))
                            .toList();
                }
                List<Integer> asked = pending.stream().limit(size.parts()).toList();
                send(asked, pending).ifPresent(reply -> take(reply, asked, pending, attempts));
            }
        }
        return List.of();
    }

    /** Empty when the reply was too heavy to arrive, and that has been dealt with. */
    private Optional<BatchReply> send(List<Integer> asked, Set<Integer> pending) {
        try {
            BatchReply reply = client.send(
                    client.target("/$batch"), request(asked, path), asked.size() * unitsEach, BatchReply::read);
            if (Verbose.isOn()) {
                RequestLogger.batch(path.apply(asked.get(0)), reply.parts());
            }
            size.answered(reply.parts().size(), reply.bytes());
            return Optional.of(reply);
        } catch (GraphFailure failure) {
            if (failure.kind().isTooHeavy() && asked.size() > 1) {
                size.tooMany(asked.size());
            } else if (failure.kind().isTooHeavy() && excusable.test(failure)) {
                asked.forEach(pending::remove);
                excused.addAll(asked);
            } else {
                throw failure;
            }
            return Optional.empty();
        }
    }

    private void take(BatchReply answer, List<Integer> asked, Set<Integer> pending, Attempts attempts) {
        int before = pending.size();
        GraphFailure worst = new GraphFailure(GraphFailure.Kind.BROKEN, "a batch's reply lacks a part");
        Optional<Duration> longest = Optional.empty();
        for (JsonNode part : answer.parts()) {
            int id = part.path("id").asInt();
            int status = part.path("status").asInt();
            JsonNode body = part.path("body");
            PacingHeaders reply = new PacingHeaders(
                    name -> GraphJson.member(part.path("headers"), name).asText(null));
            reply.tell(client.pacer(), 0);
            if (status == 200) {
                if (isWhole(body) && pending.remove(id)) {
                    visitor.accept(id, body);
                }
            } else if (status == 404) {
                pending.remove(id);
            } else {
                GraphFailure failure =
                        GraphFailure.of(status, body.isObject() ? GraphJson.write(body) : "", client.token());
                if (excusable.test(failure)) {
                    pending.remove(id);
                    excused.add(id);
                } else if (worst.kind() != GraphFailure.Kind.THROTTLED) {
                    worst = failure;
                }
                longest = Stream.concat(longest.stream(), reply.askedWait(status).stream())
                        .max(Comparator.naturalOrder());
            }
        }
        boolean onlyCut =
                answer.cut() && before - pending.size() == answer.parts().size();
        List<Integer> unanswered = asked.stream().filter(pending::contains).toList();
        if (!unanswered.isEmpty() && !onlyCut) {
            // They go last, so that one that keeps failing does not keep the others from being asked.
            unanswered.forEach(pending::remove);
            pending.addAll(unanswered);
            attempts.failed(worst.ofParts(), longest, client.token());
        }
    }

    /** Graph may put an error in place of a collection's last elements, and still answer 200. */
    private static boolean isWhole(JsonNode body) {
        for (JsonNode element : body.path("value")) {
            if (element.has("error")) {
                return false;
            }
        }
        return body.isObject() && !body.has("error");
    }

    private static String request(List<Integer> ids, IntFunction<String> path) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ArrayNode requests = body.putArray("requests");
        for (int id : ids) {
            requests.addObject()
                    .put("id", Integer.toString(id))
                    .put("method", "GET")
                    .put("url", path.apply(id));
        }
        return GraphJson.write(body);
    }
}
