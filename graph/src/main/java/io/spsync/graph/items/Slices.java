package io.spsync.graph.items;

import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.ReplyLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a step of a read in slices that fit in memory, down to one item. Only the last slice moves the position:
 * the others lead back to the step's start, so a run that stops among them asks for the step again.
 */
final class Slices implements AutoCloseable {
    /** The stored form: the slice's number, then the position that the step was asked at. */
    private static final Pattern WITHIN = Pattern.compile("SLICE \\d+ (.*)");

    record Slice(
            List<RawItem> live,
            List<Integer> deleted,
            @Nullable String position,
            boolean last) {}

    private final LongTexts texts;
    private final Deque<RawItem> rows = new ArrayDeque<>();
    private Slice end = new Slice(List.of(), List.of(), null, true);
    private String start = "";
    private int number;

    Slices(LongTexts texts) {
        this.texts = texts;
    }

    /** @param read gives the step at a position, with rows that have passed through the {@link LongTexts} */
    Slice at(@Nullable String position, Function<@Nullable String, ItemFeed.Step> read) {
        if (rows.isEmpty() || !within().equals(position)) {
            close();
            String from = startOf(position);
            ItemFeed.Step step = read.apply(from);
            Position next = step.next();
            rows.addAll(step.live());
            end = new Slice(List.of(), step.deleted(), next == null ? null : next.text(), step.last());
            start = from == null ? "" : from;
        }
        List<RawItem> slice = take();
        if (!rows.isEmpty()) {
            number++;
            return new Slice(slice, List.of(), within(), false);
        }
        texts.close();
        return new Slice(slice, end.deleted(), end.position(), end.last());
    }

    static boolean isWithinAStep(String position) {
        return WITHIN.matcher(position).matches();
    }

    @Override
    public void close() {
        rows.clear();
        texts.close();
    }

    private List<RawItem> take() {
        List<RawItem> slice = new ArrayList<>();
        long bytes = 0;
        while (!rows.isEmpty() && (slice.isEmpty() || bytes + rows.getFirst().bytes <= ReplyLimit.BYTES_IN_MEMORY)) {
            RawItem row = rows.removeFirst();
            texts.restore(row);
            slice.add(row);
            bytes += row.bytes;
        }
        return slice;
    }

    private String within() {
        return "SLICE " + number + " " + start;
    }

    private static @Nullable String startOf(@Nullable String position) {
        Matcher within = WITHIN.matcher(position == null ? "" : position);
        if (!within.matches()) {
            return position;
        }
        if (within.group(1).isEmpty()) {
            // A new first page would not report the deletion of an item that the old one gave.
            throw new GraphFailure(GraphFailure.Kind.EXPIRED, "the read stopped within its first page");
        }
        return within.group(1);
    }
}
