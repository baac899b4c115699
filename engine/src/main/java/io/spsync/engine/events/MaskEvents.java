package io.spsync.engine.events;

import io.spsync.engine.Event;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The masks that were given, changed or taken off between two mappings of a list. */
record MaskEvents(EventLog log, Mapping before, Mapping after) {
    List<Event> all() {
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
}
