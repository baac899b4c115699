package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Decides, for one list's plan, which texts its lookups may take from their targets. */
record LookupRules(Exclusions exclusions, SelectedList selected, List<SourceColumn> schema, ColumnFilter filter) {
    private static final String TITLE = "Title";

    /** @param liftable whether naming the lookup in {@code add_columns} overrules it */
    record Refusal(String reason, boolean liftable) {}

    /**
     * Why the lookup may not hold the text of that column, if it may not.
     *
     * @param allowedBefore whether an earlier plan allowed it, which stands while the target cannot be read
     */
    Optional<Refusal> refusal(String lookup, UUID listId, String column, boolean allowedBefore) {
        Exclusions.TargetList other = exclusions.targetList(selected.list().site(), listId);
        return byConfig(other, column, allowedBefore)
                .or(() -> other.excluded() ? liftable("its list is in exclude_lists") : Optional.empty())
                .or(() -> other.selected() == null ? byFormerConfig(other, column) : Optional.empty())
                .filter(refusal -> !(refusal.liftable() && filter.mayReveal(lookup)));
    }

    /** Why the lookup must wait for a held list or column before it gets its text, if it must. Stored texts may stay. */
    Optional<Refusal> hold(UUID listId, String column) {
        Exclusions.TargetList other = exclusions.targetList(selected.list().site(), listId);
        SelectedList copied = other.selected();
        if (copied == null && exclusions.holdsList(selected.list().site(), listId)) {
            return Optional.of(new Refusal("its list is new, and is held until add_lists names it", false));
        }
        boolean held = copied == null
                ? other.mapping().withheld().holding().holds(column)
                : ColumnHolds.isOn(copied) && !column.equals(TITLE) && isHeld(other, copied, column);
        return held
                ? Optional.of(new Refusal(column + " is held in its list, or would reveal a column that is", false))
                : Optional.empty();
    }

    /** A column that the target's definitions lack may be newer than they are. */
    private boolean isHeld(Exclusions.TargetList other, SelectedList copied, String column) {
        Mapping mapping = other.mapping();
        Optional<List<SourceColumn>> columns = columns(other);
        Optional<SourceColumn> shown = columns.flatMap(
                all -> all.stream().filter(each -> each.name().equals(column)).findFirst());
        if (shown.isEmpty()) {
            return mapping.withheld().holding().holds(column)
                    || mapping.withheld().holding().emptied().contains(column)
                    || mapping.columns().stream()
                            .noneMatch(known -> known.sourceName().equals(column));
        }
        HeldColumns theirs = new HeldColumns(
                exclusions.holds().passes(copied, mapping),
                columns.orElseThrow(),
                exclusions.filter(other.list(), other.settings(), mapping, columns.orElseThrow()));
        return theirs.holds(shown.get()) || theirs.revealedBy(shown.get()).isPresent();
    }

    /** The target's columns. Empty when they cannot be read, and for the title, which is always plain text. */
    Optional<List<SourceColumn>> definitions(SourceColumn.LookupTarget lookup) {
        return lookup.column().equals(TITLE)
                ? Optional.empty()
                : columns(exclusions.targetList(selected.list().site(), lookup.listId()));
    }

    /** Whether a formula in the target could be edited to show what is excluded, masked or held there. */
    boolean hasExclusions(UUID listId) {
        ListSettings settings =
                exclusions.targetList(selected.list().site(), listId).settings();
        return !new GuardedWords(settings).isEmpty() || settings.newColumns() == ListSettings.NewColumns.HOLD;
    }

    /** The mask that the lookup's text must have when it shows that column. */
    Optional<Mask> mask(String lookup, UUID listId, String column) {
        Exclusions.TargetList other = exclusions.targetList(selected.list().site(), listId);
        ListSettings settings = other.settings();
        Optional<Mask> configured = settings.maskColumns().isEmpty()
                ? Optional.empty()
                : columns(other)
                        .map(all -> exclusions.filter(other.list(), settings, other.mapping(), all))
                        .orElseGet(() -> byNameAlone(exclusions, settings, other, column))
                        .masks()
                        .of(column);
        // Taking a list out of the config must not let in, through a lookup, what its entry masked.
        return other.selected() != null || filter.mayReveal(lookup)
                ? configured
                : Masks.ofSource(other.mapping(), column).or(() -> configured);
    }

    private Optional<Refusal> byConfig(Exclusions.TargetList other, String column, boolean allowedBefore) {
        ListSettings settings = other.settings();
        SelectedList copied = other.selected();
        List<String> unplaced = copied == null ? exclusions.wordsOfUnfoundLists() : List.of();
        if (new GuardedWords(settings).isEmpty() && settings.includeColumns().isEmpty() && unplaced.isEmpty()) {
            return Optional.empty();
        }
        Optional<List<SourceColumn>> columns = columns(other);
        ColumnFilter theirs = columns.map(all -> exclusions.filter(other.list(), settings, other.mapping(), all))
                .orElseGet(() -> byNameAlone(exclusions, settings.over(Exclusions.excluding(unplaced)), other, column));
        if (theirs.forbids(column) || (columns.isEmpty() && drewOnWithheld(other.mapping(), column, theirs))) {
            return Optional.of(new Refusal(
                    column
                            + (settings.maskColumns().isEmpty()
                                    ? " is excluded in its list, or would reveal a column that is"
                                    : " is excluded in its list, or would reveal a column that is excluded or masked"),
                    false));
        }
        if (columns.isEmpty()) {
            // A word of the defaults rarely means a list's title, and most lookups show that.
            boolean safe = allowedBefore
                    || theirs.masks().of(column).isPresent()
                    || (column.equals(TITLE) && copied == null && unplaced.isEmpty());
            return safe
                    ? Optional.empty()
                    : liftable("its list cannot be read, so " + column + " may be an excluded column");
        }
        if (copied != null) {
            theirs.requireMatches(copied);
        }
        boolean standard = columns.get().stream()
                .anyMatch(each -> each.name().equals(column) && each.role() == SourceColumn.Role.COVERED);
        return standard || theirs.exclusion(column).isEmpty()
                ? Optional.empty()
                : liftable(column + " is not in its list's include_columns");
    }

    /** Of a target that is gone or cannot be read, only the stored mapping tells what a formula drew on. */
    private static boolean drewOnWithheld(Mapping mapping, String column, ColumnFilter theirs) {
        return !theirs.mayReveal(column)
                && theirs.masks().of(column).isEmpty()
                && mapping.columns().stream()
                        .filter(stored -> stored.sourceName().equals(column))
                        .anyMatch(stored -> StoredExclusions.isForbidden(stored, mapping, theirs));
    }

    /** Taking a list out of the config must not let in, through a lookup, what its entry kept out. */
    private Optional<Refusal> byFormerConfig(Exclusions.TargetList other, String column) {
        Map<String, List<String>> remembered =
                new GuardedWords(other.settings()).withoutMasks(exclusions.remembered(other.list()));
        ListSettings former = Exclusions.excluding(remembered.keySet());
        boolean keptOut = other.mapping().withheld().sources().contains(column)
                || (!remembered.isEmpty()
                        && Masks.ofSource(other.mapping(), column).isEmpty()
                        && columns(other)
                                .map(all -> new ColumnFilter(
                                        former,
                                        other.mapping(),
                                        all,
                                        exclusions.remembered(other.list(), other.mapping(), all)))
                                .orElseGet(() -> byNameAlone(exclusions, former, other, column))
                                .forbids(column));
        return keptOut ? liftable(column + " was left out when its list was last copied") : Optional.empty();
    }

    static ColumnFilter byNameAlone(
            Exclusions exclusions, ListSettings settings, Exclusions.TargetList other, String column) {
        return new ColumnFilter(
                settings,
                other.mapping(),
                List.of(ColumnFilter.byName(column, column)),
                exclusions.remembered(other.list()));
    }

    private Optional<List<SourceColumn>> columns(Exclusions.TargetList other) {
        return other.list().equals(selected.list()) ? Optional.of(schema) : exclusions.columns(other);
    }

    private static Optional<Refusal> liftable(String reason) {
        return Optional.of(new Refusal(reason, true));
    }
}
