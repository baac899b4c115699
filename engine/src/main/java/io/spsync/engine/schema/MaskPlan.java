package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masking.Stage;
import io.spsync.engine.state.Masks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the mask of each of a list's stored columns, and which of them must therefore be converted. */
final class MaskPlan {
    private final Mapping before;
    private final MaskChoice choice;
    private final boolean read;
    private final Map<String, Masking> masks = new TreeMap<>();

    final List<String> changes = new ArrayList<>();
    boolean reread;

    /**
     * @param entries the next mapping's columns
     * @param ofText gives the mask of the column that a lookup's text comes from
     * @param excluded tests the internal name of a standard column
     * @param read false for a list that no run reads any more, whose columns are all as good as frozen
     */
    MaskPlan(
            Mapping before,
            List<MappedColumn> entries,
            MaskChoice choice,
            Function<MappedColumn, Optional<Mask>> ofText,
            Predicate<String> excluded,
            boolean read) {
        this.before = before;
        this.choice = choice;
        this.read = read;
        for (int i = 0; i < entries.size(); i++) {
            MappedColumn entry = entries.get(i);
            if (entry.status() == Status.ERASING || entry.status() == Status.ERASED) {
                planErased(i, entries);
            } else {
                planKept(i, entry, entry.type().kind() == ColumnKind.LOOKUP ? ofText.apply(entry) : Optional.empty());
            }
        }
        // A list whose own columns were all left out has rows all the same.
        boolean stored =
                !before.columns().isEmpty() || !before.withheld().sources().isEmpty();
        new TreeMap<>(MaskChoice.STANDARD).forEach((name, column) -> {
            if (excluded.test(name)) {
                retire(column);
            } else {
                // Only a hash suits a person.
                plan(column, column, choice.of(name).map(any -> Mask.HASH).orElse(null), true, stored, read);
            }
        });
    }

    Masks masks() {
        return new Masks(masks);
    }

    /** A lookup that shows a masked column takes that one's mask, so that their values join. */
    private void planKept(int position, MappedColumn entry, Optional<Mask> ofText) {
        Optional<Mask> own = choice.of(entry.sourceName());
        if (!entry.names().isEmpty() || before.leftBehind(entry)) {
            plan(
                    Integer.toString(position),
                    String.join(" and ", own.isPresent() ? entry.names() : entry.derivedNames()),
                    ofText.or(() -> own).orElse(null),
                    own.isPresent(),
                    position < before.columns().size(),
                    read && entry.status() == Status.COPIED);
        }
    }

    /** A column that gives way to a text column hands its values over to that one before they are erased. */
    private void planErased(int position, List<MappedColumn> entries) {
        String key = Integer.toString(position);
        MappedColumn entry = entries.get(position);
        MappedColumn was = before.columns().get(position);
        Masking last = last(key);
        Optional<Mask> mask = choice.of(entry.sourceName())
                .filter(each -> MaskTypes.retypes(each, entry.type().kind()));
        boolean handsOver = entry.status() == Status.ERASING
                && mask.isPresent()
                && !entry.type().multiple()
                && (was.status() == Status.COPIED
                        ? last == null
                        : last != null && last.pending() && last.mask() == mask.get())
                && entries.stream()
                        .anyMatch(other ->
                                other.status() == Status.COPIED && other.id().equals(entry.id()));
        if (handsOver) {
            masks.put(key, last != null ? last : new Masking(mask.orElseThrow(), true, Stage.PREPARING, false));
        } else {
            retire(key);
        }
    }

    /** @param current whether its rows can be read again */
    private void plan(String key, String shown, @Nullable Mask wanted, boolean own, boolean stored, boolean current) {
        Masking last = last(key);
        Masking next = next(last, wanted, own, stored, current);
        if (next == null) {
            return;
        }
        masks.put(key, next);
        if (!next.equals(last)) {
            reread |= current && stored;
            if (!shown.isEmpty()) {
                changes.add(sentence(shown, last, next));
            }
        }
    }

    private @Nullable Masking next(
            @Nullable Masking last, @Nullable Mask wanted, boolean own, boolean stored, boolean current) {
        if (last == null || !last.inForce()) {
            return wanted == null
                    ? last
                    : new Masking(wanted, own, stored ? Stage.PREPARING : Stage.APPLIED, last != null);
        }
        if (wanted == null) {
            return current || (read && last.pending()) ? last.at(Stage.REMOVED) : last;
        }
        // Values that cannot be read again keep a stricter mask, since changing it would only erase them.
        Mask mask = current
                ? wanted
                : MaskTypes.strictest(Stream.of(wanted, last.mask())).orElseThrow();
        boolean hidesId = own || (!current && last.own());
        if (mask != last.mask()) {
            return new Masking(mask, hidesId, Stage.PREPARING, true);
        }
        boolean idsRemain = hidesId && !last.own() && !last.pending();
        return new Masking(mask, hidesId, idsRemain ? Stage.CONVERTING : last.stage(), last.mixed());
    }

    private static String sentence(String shown, @Nullable Masking last, Masking next) {
        if (!next.inForce()) {
            return "Copy " + shown + " in clear again. Rows that cannot be read again keep their masked values.";
        }
        boolean erases = next.mixed() && last != null && (last.mask() == Mask.HASH || last.mask() != next.mask());
        return "Mask " + shown + " with " + next.word() + "."
                + (erases ? " Rows that cannot be read again may lose the values of the earlier mask." : "");
    }

    /** The record stays, since a run may stop before the column's masked values are erased. */
    private void retire(String key) {
        Masking last = last(key);
        if (last != null) {
            masks.put(key, last.at(Stage.REMOVED));
        }
    }

    private @Nullable Masking last(String key) {
        return before.withheld().masks().all().get(key);
    }
}
