package io.spsync.engine.events;

import io.spsync.engine.Event;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The events that lie between two mappings of a list. A mapping only grows, so a column keeps its place. */
public record ColumnEvents(EventLog log, Mapping before, Mapping after) {
    public List<Event> all() {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < after.columns().size(); i++) {
            MappedColumn column = after.columns().get(i);
            (i < before.columns().size() ? changed(before.columns().get(i), column) : added(column))
                    .ifPresent(event -> events.add(event.withColumn(column.sourceName())));
        }
        events.addAll(masks());
        for (String name : after.withheld().erasing()) {
            if (!before.withheld().erasing().contains(name)) {
                events.add(excluded(name).withColumn(sourceOf(name)));
            }
        }
        for (String name : before.withheld().standard()) {
            if (!after.withheld().standard().contains(name)) {
                events.add(copiedAgain(name));
            }
        }
        return events;
    }

    /** The masks that were given, changed or taken off. */
    private List<Event> masks() {
        List<Event> events = new ArrayList<>();
        Masks masks = after.withheld().masks();
        masks.all().forEach((key, masking) -> {
            Optional<MappedColumn> column = Masks.column(after, key);
            boolean kept = column.map(MappedColumn::holdsValues)
                    .orElse(!after.withheld().standard().contains(key));
            Optional<Mask> last = before.withheld().masks().of(key).map(Masking::mask);
            String names = String.join(" and ", masks.names(after, key));
            String source = column.map(MappedColumn::sourceName).orElse(null);
            if (kept && masking.inForce() && !last.equals(Optional.of(masking.mask()))) {
                events.add(log.event(
                                Event.Kind.COLUMN_MASKED,
                                "The values in " + names + " are masked with " + masking.word() + ".")
                        .withColumn(source));
            } else if (kept
                    && last.isPresent()
                    && (!masking.inForce()
                            || column.filter(this::gaveWayToClear).isPresent())) {
                events.add(log.event(
                                Event.Kind.COLUMN_UNMASKED,
                                "The values that were masked in " + names + " are copied in clear again.")
                        .withColumn(source));
            }
        });
        return events;
    }

    /** A number or a date that loses its mask goes to another column. */
    private boolean gaveWayToClear(MappedColumn masked) {
        return Masks.ofSource(before, masked.sourceName()).isPresent()
                && Masks.ofSource(after, masked.sourceName()).isEmpty()
                && after.columns().stream()
                        .anyMatch(other -> other.status() == MappedColumn.Status.COPIED && other.isVersionOf(masked));
    }

    private Optional<Event> changed(MappedColumn old, MappedColumn column) {
        if (old.holdsValues()
                && column.status() == Status.ERASING
                && Masks.ofSource(after, old.sourceName()).isPresent()) {
            return Optional.of(log.event(
                    Event.Kind.COLUMN_MASKED,
                    "The clear values in " + names(old) + " are erased, as its type cannot hold masked ones."));
        }
        if (old.holdsValues() && column.status() == Status.ERASING) {
            return Optional.of(excluded(names(old)));
        }
        if (old.status() == column.status() && column.hasReportColumn() && !old.hasReportColumn()) {
            return column.reportColumn()
                    .map(name ->
                            log.event(Event.Kind.COLUMN_ADDED, shown(column) + " is also copied to " + name + "."));
        }
        if (column.names().isEmpty() || old.status() == column.status()) {
            return Optional.empty();
        }
        if (column.status() == Status.COPIED) {
            return Optional.of(forked(column).orElseGet(() -> copiedAgain(names(column))));
        }
        boolean succeeded =
                after.columns().stream().anyMatch(other -> other.status() == Status.COPIED && other.isVersionOf(old));
        return old.status() == Status.COPIED && !succeeded
                ? Optional.of(log.event(
                        Event.Kind.COLUMN_REMOVED,
                        shown(old) + " was removed from SharePoint. Its last values stay in " + names(column) + "."))
                : Optional.empty();
    }

    private Optional<Event> added(MappedColumn column) {
        return column.names().isEmpty()
                ? Optional.empty()
                : forked(column)
                        .or(() -> Optional.of(log.event(
                                Event.Kind.COLUMN_ADDED, shown(column) + " is copied to " + names(column) + ".")));
    }

    private Optional<Event> forked(MappedColumn column) {
        return before.columns().stream()
                .filter(old -> old.holdsValues() && old.isVersionOf(column))
                .filter(old ->
                        after.columns().get(before.columns().indexOf(old)).status() != Status.ERASING)
                .max(Comparator.comparing((MappedColumn old) -> old.status() == Status.COPIED)
                        .thenComparing(MappedColumn::version))
                .filter(old ->
                        !before.table().equals(after.table()) || !old.names().equals(column.names()))
                .map(old -> log.event(
                        Event.Kind.COLUMN_FORKED,
                        shown(column) + " changed type or was made again. Its old values stay in "
                                + (before.table().equals(after.table())
                                        ? names(old) + ", and current ones go to " + names(column)
                                        : before.table() + ", and every item goes to " + after.table())
                                + "."));
    }

    private Event excluded(String names) {
        return log.event(
                Event.Kind.COLUMN_EXCLUDED, "The values in " + names + " are erased, as the config leaves them out.");
    }

    private Event copiedAgain(String names) {
        return log.event(Event.Kind.COLUMN_ADDED, "Values are copied to " + names + " again.");
    }

    /** Null for a standard column. */
    private @Nullable String sourceOf(String name) {
        return after.columns().stream()
                .filter(column -> column.names().contains(name))
                .map(MappedColumn::sourceName)
                .findFirst()
                .orElse(null);
    }

    private static String names(MappedColumn column) {
        return String.join(" and ", column.names());
    }

    private static String shown(MappedColumn column) {
        return "Column '" + column.title() + "'";
    }
}
