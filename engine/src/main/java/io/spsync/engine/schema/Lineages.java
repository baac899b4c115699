package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Lineage;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the calculated columns and lookups of one plan to the columns that their values come from. */
final class Lineages {
    private final SelectedList selected;
    private final Mapping before;
    private final ColumnFilter filter;
    private final ColumnInputs inputs;
    private final LookupRules lookups;
    private final Map<UUID, SourceColumn> columns = new HashMap<>();

    final List<String> erasing = new ArrayList<>();
    final List<String> textless = new ArrayList<>();
    /** Those of them that wait for a held column or list. */
    final Set<String> waiting = new TreeSet<>();

    final List<String> changes = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    boolean reread;
    boolean formulasMayLeak;

    Lineages(
            Exclusions exclusions,
            SelectedList selected,
            Mapping before,
            List<SourceColumn> schema,
            ColumnFilter filter) {
        this.selected = selected;
        this.before = before;
        this.filter = filter;
        this.inputs = new ColumnInputs(schema);
        this.lookups = new LookupRules(exclusions, selected, schema, filter);
        schema.forEach(column -> columns.put(column.id(), column));
    }

    /** A column that is to be copied: if it is a lookup, with what it shows and whether it may. */
    SourceColumn resolve(SourceColumn column) {
        SourceColumn.LookupTarget lookup = column.lookup();
        if (lookup == null) {
            formulasMayLeak |= column.formula() != null
                    && (!new GuardedWords(selected.settings()).isEmpty() || ColumnHolds.isOn(selected));
            return column;
        }
        boolean allowedBefore =
                before.columns().stream().flatMap(MappedColumn::inputs).anyMatch(input(lookup)::equals);
        Optional<LookupRules.Refusal> refusal =
                lookups.refusal(column.name(), lookup.listId(), lookup.column(), allowedBefore);
        if (refusal.isEmpty()) {
            refusal = lookups.hold(lookup.listId(), lookup.column());
            refusal.ifPresent(why -> waiting.add(column.name()));
        }
        refusal.ifPresent(why -> {
            textless.add(column.name());
            warnings.add(ColumnMatcher.shown(column) + " keeps its id and gets no text: " + why.reason() + "."
                    + (why.liftable() ? " To copy the text, " + filter.wayToReveal(column) : ""));
        });
        SourceColumn shown = refusal.isPresent()
                ? null
                : lookups.definitions(lookup)
                        .flatMap(all -> find(all, lookup.column()))
                        .orElse(null);
        formulasMayLeak |= shown != null && shown.formula() != null && lookups.hasExclusions(lookup.listId());
        SourceColumn resolved = column.withLookup(new SourceColumn.LookupTarget(
                lookup.listId(), lookup.column(), lookup.primary(), shown, refusal.isEmpty()));
        columns.put(column.id(), resolved);
        return resolved;
    }

    /**
     * The entry with its lineage brought up to date. Notes whether its values must be erased, or read again.
     *
     * @param stored whether rows may have values of it already
     */
    MappedColumn trace(MappedColumn entry, boolean stored) {
        SourceColumn column = columns.get(entry.id());
        boolean copied = entry.status() == MappedColumn.Status.COPIED;
        Lineage last = entry.lineage();
        if (entry.names().isEmpty() || (last == null && (column == null || !isDerived(column, entry)))) {
            return entry;
        }
        if (entry.status() == MappedColumn.Status.ERASED) {
            return entry.with(Lineage.NONE);
        }
        // Format 1 kept no lineage, and the column's definition is the best that is known of its past.
        Set<String> all = new TreeSet<>(
                last != null ? last.inputs() : stored ? inputsOf(requireNonNull(column)) : List.<String>of());
        Lineage now = copied ? lineageOf(requireNonNull(column), last) : Lineage.NONE;
        boolean tainted = entry.status() != MappedColumn.Status.ERASING
                && all.stream().anyMatch(input -> !now.inputs().contains(input) && isForbidden(entry, input));
        if (tainted) {
            boolean lookup = entry.type().kind() == ColumnKind.LOOKUP;
            List<String> names = entry.derivedNames();
            erasing.addAll(names);
            changes.add("Erase " + (lookup ? "the lookup's text in " : "") + String.join(" and ", names)
                    + ", which came from a column that the config leaves out or masks.");
            all.clear();
        }
        if (stored
                && copied
                && !textless.contains(entry.sourceName())
                && (tainted || isOutdated(requireNonNull(column), last, now))) {
            changes.add("Read " + entry.sourceName() + " again, as what it draws on has changed.");
            reread = true;
        }
        all.addAll(now.inputs());
        boolean returned = (last != null && last.returned()) || (copied && returns(entry, requireNonNull(column)));
        return entry.with(new Lineage(List.copyOf(all), now.digest(), returned));
    }

    /** Whether a stored lookup is now pointed at a list that it had left. */
    private boolean returns(MappedColumn entry, SourceColumn column) {
        SourceColumn.LookupTarget target = column.lookup();
        return target != null
                && before.columns().stream()
                        .filter(stored -> stored.names().equals(entry.names()))
                        .flatMap(LookupRecipe::formerTargets)
                        .anyMatch(target.listId().toString()::equals);
    }

    /** Whether the column may not keep values that came from this other column of its list. */
    static boolean reveals(ColumnFilter filter, MappedColumn entry, String input) {
        return filter.hides(input, entry.sourceName()) && !filter.mayReveal(entry.sourceName());
    }

    /** The mask of the column that a traced lookup shows. A frozen one may have shown several. */
    Optional<Mask> maskOfText(MappedColumn lookup) {
        return MaskTypes.strictest(lookup.inputs().flatMap(input -> maskOf(lookup, input).stream()));
    }

    private Optional<Mask> maskOf(MappedColumn lookup, String input) {
        String[] parts = input.split("/", 2);
        return parts.length == 1
                ? Optional.empty()
                : lookups.mask(lookup.sourceName(), UUID.fromString(parts[0]), parts[1]);
    }

    private boolean isDerived(SourceColumn column, MappedColumn entry) {
        return entry.type().kind() == ColumnKind.LOOKUP
                ? column.lookup() != null
                : column.lookup() == null && !inputsOf(column).isEmpty();
    }

    private static boolean isOutdated(SourceColumn column, @Nullable Lineage last, Lineage now) {
        SourceColumn.LookupTarget lookup = column.lookup();
        if (last != null) {
            return !last.digest().equals(now.digest())
                    || (lookup != null && !last.inputs().containsAll(now.inputs()));
        }
        // Format 1 followed no formula but a copied column's own, and took every lookup's target for text.
        SourceColumn shown = lookup == null ? null : lookup.shown();
        return lookup == null
                ? !now.digest().isEmpty()
                : shown != null
                        && (shown.formula() != null
                                || !ColumnMatcher.isText(shown.type().kind()));
    }

    private boolean isForbidden(MappedColumn entry, String input) {
        String[] parts = input.split("/", 2);
        return parts.length == 1
                ? reveals(filter, entry, input)
                : (textless.contains(entry.sourceName())
                                && !waiting.contains(entry.sourceName())
                                && entry.lineage() == null)
                        || (entry.status() == MappedColumn.Status.COPIED
                                && maskOf(entry, input).isPresent())
                        || lookups.refusal(entry.sourceName(), UUID.fromString(parts[0]), parts[1], true)
                                .isPresent();
    }

    private List<String> inputsOf(SourceColumn column) {
        SourceColumn.LookupTarget lookup = column.lookup();
        return lookup != null
                ? List.of(input(lookup))
                : inputs.revealedBy(column).stream()
                        .map(SourceColumn::name)
                        .distinct()
                        .toList();
    }

    private Lineage lineageOf(SourceColumn column, @Nullable Lineage last) {
        SourceColumn.LookupTarget lookup = column.lookup();
        if (lookup == null) {
            // An edit of a formula that is copied itself has the list read again anyway.
            return new Lineage(
                    inputsOf(column),
                    digest(inputs.ofFormula(column).stream()
                            .filter(used -> used.formula() != null
                                    && filter.exclusion(used.name()).isPresent())));
        }
        if (!lookup.withText()) {
            return Lineage.NONE;
        }
        return new Lineage(
                inputsOf(column),
                lookups.definitions(lookup)
                        .map(all -> digest(find(all, lookup.column()).stream()
                                .flatMap(shown -> Stream.concat(
                                        Stream.of(shown), new ColumnInputs(all).ofFormula(shown).stream()))))
                        .orElse(last == null || lookup.column().equals("Title") ? "" : last.digest()));
    }

    private static String digest(Stream<SourceColumn> definitions) {
        String all = definitions
                .map(column -> column.id() + ColumnMatcher.recipe(column))
                .sorted()
                .collect(Collectors.joining());
        return all.isEmpty() ? "" : Uuids.of(all).toString();
    }

    private static Optional<SourceColumn> find(List<SourceColumn> all, String name) {
        return all.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    private static String input(SourceColumn.LookupTarget lookup) {
        return Lineage.input(lookup.listId(), lookup.column());
    }
}
