package io.spsync.engine.schema;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import io.spsync.engine.Held;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which of a list's columns its config wants copied, and why the others are not. */
final class ColumnChoice {
    private final SelectedList selected;
    private final Mapping before;
    private final ColumnFilter filter;
    private final HeldColumns holds;

    final List<SourceColumn> wanted = new ArrayList<>();
    final List<Discovery.Skipped> skipped = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    /** The internal names of those that the config leaves out. */
    final Set<String> leftOut = new TreeSet<>();

    final Set<Holding.Named> held = new TreeSet<>(Comparator.comparing(Holding.Named::name));
    /** The internal names of the wanted ones that stay null, since they would reveal a held one. */
    final Set<String> emptied = new TreeSet<>();

    ColumnChoice(
            SelectedList selected, Mapping before, List<SourceColumn> schema, ColumnFilter filter, ColumnHolds gates) {
        this.holds = new HeldColumns(gates.passes(selected, before), schema, filter);
        this.selected = selected;
        this.before = before;
        this.filter = filter;
        schema.stream()
                .filter(column -> column.role() != SourceColumn.Role.COVERED)
                .forEach(this::judge);
        filter.unmatched()
                .forEach(word ->
                        warnings.add("The config names a column '" + word + "', which this list does not have."));
    }

    /** Whether the config leaves out a column that was copied before, which SharePoint may no longer have. */
    boolean leavesOut(MappedColumn entry) {
        return leftOut.contains(entry.sourceName())
                || filter.exclusion(entry.sourceName()).isPresent()
                || isUnwantedTerm(entry.type());
    }

    private void judge(SourceColumn column) {
        String name = column.name();
        Optional<String> exclusion = filter.exclusion(name);
        if (column.role() == SourceColumn.Role.BUILT_IN && !filter.asksFor(name) && !wasCopiedUnasked(column)) {
            if (before.columns().stream().anyMatch(entry -> entry.id().equals(column.id()))) {
                leftOut.add(name);
            }
            if (!BuiltIns.isHidden(column)) {
                skipped.add(new Discovery.Skipped(column, "built-in", true));
            }
        } else if (exclusion.isPresent()) {
            leftOut.add(name);
            skipped.add(new Discovery.Skipped(column, exclusion.get(), false));
            filter.derivation(name)
                    .ifPresent(reason -> warnings.add(ColumnMatcher.shown(column) + " is left out: " + reason
                            + ". To copy it all the same, " + filter.wayToReveal(column)));
        } else if (column.role() == SourceColumn.Role.UNSUPPORTED) {
            skip(column, column.typeLabel() + " is not copied");
        } else if (isUnwantedTerm(column.type())) {
            leftOut.add(name);
            skip(column, "managed_metadata is false");
        } else if (holds.holds(column)) {
            held.add(new Holding.Named(column.id().toString(), name, Texts.clean(column.title())));
            skipped.add(new Discovery.Skipped(column, "new, and held until add_columns names it", false));
            warnings.add(new Held(Held.Kind.COLUMN, selected.named(null), name, column.title()).message());
        } else {
            wanted.add(column);
            holds.revealedBy(column).ifPresent(input -> {
                emptied.add(name);
                warnings.add(ColumnMatcher.shown(column) + " stays empty, as it could reveal " + input.name()
                        + ", which is new and is held. To copy both, put " + input.name() + " in add_columns.");
            });
            if (column.type().kind() == ColumnKind.UNTYPED) {
                skip(column, "SharePoint declares no type for it, so it appears with its first value");
            }
        }
    }

    /** A column that was once taken for the list's own is not erased because it has since been recognised as built in. */
    private boolean wasCopiedUnasked(SourceColumn column) {
        return before.matched().values().stream().noneMatch(names -> names.contains(column.name()))
                && before.columns().stream()
                        .anyMatch(entry ->
                                entry.id().equals(column.id()) && entry.status() == MappedColumn.Status.COPIED);
    }

    private void skip(SourceColumn column, String reason) {
        skipped.add(new Discovery.Skipped(column, reason, false));
        warnings.add(ColumnMatcher.shown(column) + " is skipped: " + reason + ".");
    }

    private boolean isUnwantedTerm(ColumnType type) {
        return type.kind() == ColumnKind.TERM
                && Objects.equals(selected.settings().managedMetadata(), false);
    }
}
