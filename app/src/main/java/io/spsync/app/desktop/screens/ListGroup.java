package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.web.Times;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.engine.Frozen;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** @param lists those of one table or of one site, the worst first */
public record ListGroup(List<ListLine> lists) {
    /** Keeps the lines' order. A list without a table stands alone. */
    static List<ListGroup> byTable(List<ListLine> lines) {
        return Alike.by(lines, line -> line.table().isEmpty() ? line : line.table()).stream()
                .map(ListGroup::new)
                .toList();
    }

    public ListLine worst() {
        return lists.get(0);
    }

    /** How many are in the same state as the worst. */
    public long alike() {
        return lists.stream().filter(list -> list.state() == worst().state()).count();
    }

    public String rows() {
        return lists.stream().allMatch(list -> list.rows() == null)
                ? ""
                : Formats.number(lists.stream()
                        .flatMap(list -> Stream.ofNullable(list.rows()))
                        .mapToLong(Long::longValue)
                        .sum());
    }

    /** A table is as current as the list that is furthest behind, of those that are still copied. */
    public String lastChecked() {
        boolean left = worst().state() == ListLine.State.LEFT;
        return lists.stream()
                .filter(list -> left || list.state() != ListLine.State.LEFT)
                .map(list -> Objects.requireNonNullElse(list.lastChecked(), Instant.MIN))
                .min(Comparator.naturalOrder())
                .filter(oldest -> !oldest.equals(Instant.MIN))
                .map(oldest -> Times.moment(oldest.toEpochMilli()))
                .orElse("Never");
    }

    /** Each with the number of lists that have it. */
    public Map<Frozen, Long> frozen() {
        return lists.stream()
                .flatMap(list -> list.frozen().stream())
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()));
    }

    String words() {
        return lists.stream().map(ListLine::words).collect(Collectors.joining(" "));
    }
}
