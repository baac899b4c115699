package io.spsync.engine.state;

import static java.util.Objects.requireNonNull;

import io.spsync.engine.ListSettings.Mask;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The masks of a list's columns.
 *
 * @param all by a column's place in {@link Mapping#columns}, or by the name of a standard column
 */
public record Masks(Map<String, Masking> all) {
    public static final Masks NONE = new Masks(Map.of());

    /** The mask in force for the column in this place of the mapping. */
    public Optional<Masking> of(int position) {
        return of(Integer.toString(position));
    }

    /** The mask in force for a standard column. */
    public Optional<Masking> of(String key) {
        return Optional.ofNullable(all.get(key)).filter(Masking::inForce);
    }

    public boolean pending() {
        return all.values().stream().anyMatch(Masking::pending);
    }

    public boolean hashes() {
        return all.values().stream().anyMatch(masking -> masking.inForce() && masking.mask() == Mask.HASH);
    }

    /** With each pending mask at that stage. */
    public Masks advancedTo(Masking.Stage stage) {
        Map<String, Masking> next = new TreeMap<>(all);
        next.replaceAll((key, masking) -> masking.pending() ? masking.at(stage) : masking);
        return new Masks(next);
    }

    /** The mask that the copy gives the SharePoint column with this internal name. */
    public static Optional<Mask> ofSource(Mapping mapping, String name) {
        return IntStream.range(0, mapping.columns().size())
                .filter(i -> mapping.columns().get(i).status() == MappedColumn.Status.COPIED
                        && mapping.columns().get(i).sourceName().equals(name))
                .mapToObj(mapping.withheld().masks()::of)
                .flatMap(Optional::stream)
                .map(Masking::mask)
                .findFirst();
    }

    /** The column that a key stands for; empty for a standard one. */
    public static Optional<MappedColumn> column(Mapping mapping, String key) {
        return Character.isDigit(key.charAt(0))
                ? Optional.of(mapping.columns().get(Integer.parseInt(key)))
                : Optional.empty();
    }

    /** The stored columns or the child table that the mask under this key covers. */
    public List<String> names(Mapping mapping, String key) {
        boolean own = requireNonNull(all.get(key)).own();
        return column(mapping, key)
                .map(column -> own ? column.names() : column.derivedNames())
                .orElse(List.of(key));
    }
}
