package io.spsync.engine.schema;

import io.spsync.core.SyncException;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Replication;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.AppliedSettings;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.state.Withheld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stops one config from undoing another's work. Two files that give no {@code name} are the same replication, so each
 * would take the other's settings for an edit of its own.
 */
public final class ConfigGuard {
    private final String name;
    private final @Nullable String origin;
    private final String digest;
    private final boolean confirmed;
    private final @Nullable Duration retention;

    public ConfigGuard(Replication replication, boolean confirmed) {
        this.name = replication.name();
        this.origin = replication.origin();
        this.digest = Uuids.of(replication.from(null).toString()).toString();
        this.confirmed = confirmed;
        this.retention = replication.purgeDeletedAfter();
    }

    /**
     * Fails when the plan would erase what another config copied, or copy what that one left out.
     *
     * @param erasures what the per-item features would erase
     */
    public void check(SelectedList selected, ListState state, Plan plan, Supplier<List<String>> erasures) {
        if (confirmed
                || origin == null
                || state.settings().configOrigin().isEmpty()
                || state.settings().configOrigin().equals(origin)
                || state.settings().configDigest().equals(digest)) {
            return;
        }
        List<String> effects = new ArrayList<>();
        List<String> erased = erased(state.mapping(), plan.mapping());
        erased.addAll(erasures.get());
        Masks before = state.mapping().withheld().masks();
        Masks after = plan.mapping().withheld().masks();
        List<String> unmasked = new ArrayList<>();
        after.all().forEach((key, masking) -> {
            List<String> names = after.names(plan.mapping(), key);
            if (masking.pending() && !masking.equals(before.all().get(key))) {
                erased.add("the present values of " + String.join(" and ", names) + " by masking them");
            }
        });
        Stream.of(StandardColumns.AUTHOR_ID, StandardColumns.EDITOR_ID)
                .filter(column -> before.of(column).isPresent()
                        && !plan.layout().masks(column)
                        && !plan.layout().omits(column))
                .forEach(unmasked::add);
        plan.layout().fields().stream()
                .filter(field -> field.masking() == null)
                .filter(field ->
                        Masks.ofSource(state.mapping(), field.source().name()).isPresent())
                .map(field -> field.source().name())
                .forEach(unmasked::add);
        if (selected.hardDeletes() && !state.settings().hardDeletes()) {
            erased.add("the rows of deleted items");
        } else if (retention != null && !state.retention().follows(retention)) {
            erased.add("the deleted rows that are past purge_deleted_after");
        }
        if (!erased.isEmpty()) {
            effects.add("erase " + String.join(", ", erased));
        }
        List<String> admitted = admitted(state.mapping().withheld(), plan);
        if (!admitted.isEmpty()) {
            effects.add("copy " + String.join(", ", admitted) + ", which that one leaves out");
        }
        if (!unmasked.isEmpty()) {
            effects.add("take the mask off " + String.join(", ", unmasked));
        }
        if (!effects.isEmpty()) {
            throw SyncException.config(
                    state.mapping().table() + " was last written by "
                            + state.settings().configOrigin()
                            + ", which is also the replication '" + name + "'. This config would "
                            + String.join(", and ", effects) + ". Nothing was changed.",
                    "If this config replaces that one, run once with --confirm-config. To keep both, give this one a name of its own, and its site another prefix.");
        }
    }

    /** Whether the list's last run is known to have had the same settings, from whichever file. */
    public boolean isApplied(ListState list) {
        return list.settings().configDigest().equals(digest);
    }

    /** What a list is copied under in this run. */
    public AppliedSettings settings(SelectedList selected, String signIn) {
        return new AppliedSettings(
                selected.zoneId(),
                signIn,
                selected.hardDeletes(),
                Objects.requireNonNullElse(origin, ""),
                origin == null ? "" : digest);
    }

    private static List<String> erased(Mapping before, Mapping after) {
        List<String> names = new ArrayList<>(after.withheld().erasing());
        names.removeAll(before.withheld().erasing());
        for (int i = 0; i < before.columns().size(); i++) {
            if (before.columns().get(i).holdsValues()
                    && after.columns().get(i).status() == MappedColumn.Status.ERASING) {
                names.addAll(before.columns().get(i).names());
            }
        }
        return names;
    }

    private static List<String> admitted(Withheld before, Plan plan) {
        List<String> names = new ArrayList<>(before.standard());
        names.removeAll(plan.layout().omitted());
        for (SourceColumn column : plan.layout().sources()) {
            if (before.sources().contains(column.name())
                    || before.holding().holds(column.name())
                    || (column.hasLookupText() && before.textless().contains(column.name()))) {
                names.add(column.name());
            }
        }
        return names;
    }
}
