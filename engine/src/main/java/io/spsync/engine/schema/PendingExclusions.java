package io.spsync.engine.schema;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Replication;
import io.spsync.engine.select.ConfiguredLists;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.MatchedWords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the state alone whether a list's tables may hold values that the config no longer allows. Where only SharePoint
 * could tell, as for the title of a column that was never copied, it answers that they may.
 */
public final class PendingExclusions {
    private final Replication replication;
    private final ConfiguredLists configured;
    private final ConfigGuard guard;
    private final MatchedWords columnWords;
    private final Map<String, ListState> byId = new HashMap<>();

    public PendingExclusions(Replication replication, Destination destination, List<ListState> states) {
        this.replication = replication;
        this.configured = new ConfiguredLists(replication, destination);
        this.guard = new ConfigGuard(replication, false);
        this.columnWords = MatchedWords.ofColumns(destination, replication.name());
        states.forEach(state -> byId.put(key(state, state.identity().listId()), state));
    }

    /** Empty if the config no longer asks for the list. */
    public Optional<ListSettings> settings(ListState list) {
        return configured.settings(list, guard.isApplied(list));
    }

    /**
     * Whether a run has work to do before the list's values may be shown.
     *
     * @param entry null if the catalog does not have the list yet
     */
    public boolean isPending(ListState list, ListSettings settings, @Nullable CatalogList entry) {
        Mapping mapping = list.mapping();
        if (mapping.isErasing() || guard.isApplied(list)) {
            return mapping.isErasing();
        }
        ColumnFilter filter = filter(list, settings);
        return !mapping.withheld()
                        .standard()
                        .containsAll(StandardColumns.omitted(
                                filter::forbids, entry == null || entry.library(), mapping.localZone() != null))
                || MaskChoice.STANDARD.entrySet().stream()
                        .anyMatch(each -> !filter.forbids(each.getKey())
                                && lacksMask(
                                        mapping.withheld().masks().of(each.getValue()),
                                        filter.masks().of(each.getKey())))
                || mapping.columns().stream()
                        .filter(MappedColumn::holdsValues)
                        .anyMatch(column -> isWithheld(column, mapping, settings, filter)
                                || column.inputs().anyMatch(input -> showsWithheld(list, column, filter, input)))
                || (entry != null && entry.state() == CatalogList.State.ACTIVE && hasUntriedWords(list, settings));
    }

    private static boolean isWithheld(
            MappedColumn column, Mapping mapping, ListSettings settings, ColumnFilter filter) {
        return filter.exclusion(column.sourceName()).isPresent()
                || (!filter.mayReveal(column.sourceName()) && StoredExclusions.isForbidden(column, mapping, filter))
                || (column.type().kind() == ColumnKind.TERM && Objects.equals(settings.managedMetadata(), false))
                || lacksMask(
                        mapping.withheld()
                                .masks()
                                .of(mapping.columns().indexOf(column))
                                .filter(Masking::own),
                        filter.masks().of(column.sourceName()));
    }

    /** Whether a lookup's text comes from a column or list that the config now withholds. */
    private boolean showsWithheld(ListState list, MappedColumn lookup, ColumnFilter own, String input) {
        String[] parts = input.split("/", 2);
        if (parts.length == 1) {
            return false;
        }
        ListState target = byId.getOrDefault(key(list, parts[0]), new ListState());
        ListSettings theirs =
                target.isNew() ? replication.defaults() : settings(target).orElse(replication.defaults());
        ColumnFilter filter = filter(target, theirs, ColumnFilter.byName(parts[1], parts[1]));
        boolean liftable = !target.isNew()
                && (configured.isExcluded(target)
                        || (filter.exclusion(parts[1]).isPresent()
                                && copied(target.mapping(), parts[1]).findAny().isPresent()));
        return filter.forbids(parts[1])
                || copied(target.mapping(), parts[1])
                        .anyMatch(shown -> !filter.mayReveal(parts[1])
                                && StoredExclusions.isForbidden(shown, target.mapping(), filter))
                || lacksMask(
                        list.mapping()
                                .withheld()
                                .masks()
                                .of(list.mapping().columns().indexOf(lookup)),
                        filter.masks().of(parts[1]))
                || (liftable && !own.mayReveal(lookup.sourceName()));
    }

    /**
     * A word that no run has matched may be the title of a column or list that the state does not know. A pattern may rightly
     * match nothing, so it counts only where the config is known to have changed.
     */
    private boolean hasUntriedWords(ListState list, ListSettings settings) {
        boolean derives = list.mapping().columns().stream()
                .filter(MappedColumn::holdsValues)
                .anyMatch(column -> column.inputs().findAny().isPresent());
        boolean edited =
                replication.origin() != null && !list.settings().configDigest().isEmpty();
        Stream<ExclusionWord> ofColumns = new GuardedWords(settings)
                .all().stream().filter(word -> !columnWords.anywhere(word)).map(ExclusionWord::new);
        return Stream.concat(ofColumns, derives ? configured.unmatchedListWords(list) : Stream.empty())
                .anyMatch(word -> !word.isPattern() || (derives && edited));
    }

    /** A mask that shows less than the wanted one will do. */
    private static boolean lacksMask(Optional<Masking> stored, Optional<Mask> wanted) {
        return wanted.isPresent()
                && stored.map(Masking::mask)
                        .filter(mask -> mask.compareTo(wanted.get()) <= 0)
                        .isEmpty();
    }

    private ColumnFilter filter(ListState list, ListSettings settings, SourceColumn... more) {
        return new ColumnFilter(
                settings,
                list.mapping(),
                Stream.concat(StoredExclusions.STANDARD.stream(), Stream.of(more))
                        .toList(),
                columnWords.in(list.identity().scope()));
    }

    private static Stream<MappedColumn> copied(Mapping mapping, String name) {
        return mapping.columns().stream().filter(column -> column.sourceName().equals(name));
    }

    /** A lookup stays within its site collection. */
    private static String key(ListState near, String listId) {
        return Site.collectionOf(near.identity().siteId()) + "/" + listId;
    }
}
