package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.DataType;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a list's view against the tenant. It takes the current values from where {@link Model} has just found them
 * right, and wants them in every fork that can hold them.
 */
final class ViewModel {
    private static final String NAME = "_display_name";
    private static final String LINK = "sp_item_url";

    private final World world;
    private final TrackedList tracked;
    private final Copy copy;
    private final Map<String, Copy.Slot> current;
    private final PeopleModel people;

    /** @param current by stem, where the columns that are copied now are kept */
    ViewModel(World world, TrackedList tracked, Copy copy, Map<String, Copy.Slot> current) {
        this.world = world;
        this.tracked = tracked;
        this.copy = copy;
        this.current = current;
        this.people = new PeopleModel(world, copy);
    }

    List<String> differences(StoreFixture store) {
        String view = "v_" + tracked.table;
        List<StoredRow> rows = store.rows(view);
        List<Integer> ids = rows.stream().map(row -> (int) row.id(Copy.ID)).toList();
        if (!ids.equals(copy.liveIds(tracked))) {
            return List.of(view + " shows " + ids + ", not " + copy.liveIds(tracked));
        }
        List<String> wrong = new ArrayList<>();
        // A fork that someone dropped from the table stays in the view.
        List<Copy.Slot> slots = Copy.slots(
                view,
                Stream.concat(copy.columns(tracked.table).stream(), store.columns(view).stream())
                        .filter(column -> !column.endsWith(NAME))
                        .toList());
        for (StoredRow row : rows) {
            int id = (int) row.id(Copy.ID);
            Map<String, @Nullable Object> wanted = wanted(id, slots);
            wanted.keySet().stream()
                    .filter(column -> !row.columns().contains(column))
                    .forEach(column -> wrong.add(view + " lacks " + column));
            for (String column : row.columns()) {
                if (!agree(row.get(column), wanted.get(column))) {
                    wrong.add(view + "." + column + " of " + id + " is " + row.get(column) + ", not "
                            + wanted.get(column));
                }
            }
        }
        return wrong;
    }

    private Map<String, @Nullable Object> wanted(int id, List<Copy.Slot> slots) {
        Map<String, @Nullable Object> cells = new HashMap<>();
        StoredRow stored = copy.rows(tracked.table, id).get(0);
        stored.columns().stream().filter(Copy::isStandard).forEach(column -> cells.put(column, stored.get(column)));
        cells.put(
                LINK,
                tracked.list.site().url() + "/_layouts/15/listform.aspx?PageType=4&ListId=" + tracked.list.id() + "&ID="
                        + id);
        for (Copy.Slot slot : slots) {
            slot.columns().forEach((part, column) -> cells.put(column, value(slot, part, id)));
        }

        for (String column : List.copyOf(cells.keySet())) {
            if (PeopleModel.holdsPerson(column)) {
                cells.put(column.replaceFirst("(_user)?_id$", NAME), people.name(cells.get(column)));
            }
        }
        return cells;
    }

    private @Nullable Object value(Copy.Slot slot, String part, int id) {
        Copy.Slot source = current.get(slot.stem());
        List<Map<String, Object>> values = source == null ? List.of() : copy.values(source, id);
        if (values.size() != 1) {
            return null;
        }
        ColumnShape now = tracked.generation(slot.stem()).shape();
        Map<String, Object> cells = values.get(0);
        int index = now.single().parts().indexOf(part);
        boolean sameKind =
                index >= 0 && now.single().parts().containsAll(slot.columns().keySet());
        Object value = null;
        if (sameKind) {
            value = cells.get(now.parts().get(index));
        } else if (List.of("", "_value", "_label", "_url").contains(part)) {
            // Across kinds only the part that stands for the whole value carries over.
            value = cells.get(now.parts().get(now.single() == ColumnShape.LOOKUP ? 1 : 0));
            value = now.single() == ColumnShape.PERSON ? people.name(value) : value;
        }
        return value == null
                ? null
                : held(
                        value,
                        requireNonNull(world.types.get(
                                tracked.table + "." + slot.columns().get(part))));
    }

    private static @Nullable Object held(Object value, DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> value instanceof String ? value : new AsText(value);
            case FLOAT -> value instanceof Number number ? (Object) number.doubleValue() : null;
            case DECIMAL ->
                value instanceof Number number && Math.abs(number.doubleValue()) < 1e15
                        ? new BigDecimal(number.toString()).setScale(4, RoundingMode.HALF_UP)
                        : null;
            case TIMESTAMP ->
                value instanceof LocalDate day
                        ? day.atStartOfDay(ZoneOffset.UTC).toInstant()
                        : value instanceof Instant ? value : null;
            case DATE -> value instanceof LocalDate ? value : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case INTEGER, GUID -> value;
        };
    }

    private static boolean agree(@Nullable Object found, @Nullable Object wanted) {
        return (wanted instanceof AsText text && found instanceof String shown)
                ? text.isSpelt(shown)
                : Objects.equals(found, wanted);
    }

    /** A value of another type in a text column. Engines spell numbers in their own ways. */
    private record AsText(Object value) {
        boolean isSpelt(String text) {
            if (value instanceof Number number) {
                return text.matches("-?[\\d.]+([eE][+-]?\\d+)?")
                        && !text.endsWith(".0")
                        && Double.parseDouble(text) == number.doubleValue();
            }
            return text.equals(value instanceof Instant ? value.toString().replace("Z", ".000Z") : value.toString());
        }
    }
}
