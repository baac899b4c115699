package io.spsync.engine.adopt;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.AdoptOptions;
import io.spsync.engine.AdoptionPlan;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.Tuning;
import io.spsync.engine.migrate.StoredTables;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.LookupRecipe;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.state.Succession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Works out which lists take over which tables, and refuses what is in doubt. It writes nothing. */
public record AdoptionPlanner(
        Replication replication, Source source, SourceCache cache, Destination destination, Tuning tuning) {
    /** What a user is shown, and what is then done. */
    public record Planned(AdoptionPlan plan, List<Succession> successions) {}

    public Planned plan(AdoptOptions options) {
        StateStore store = new StateStore(destination);
        store.checkFormat();
        List<Succession> unfinished = new AdoptionJournal(destination, replication.name()).successions();
        if (!unfinished.isEmpty()) {
            return new Planned(
                    new AdoptionPlan(
                            options, unfinished.stream().map(this::resumed).toList(), true),
                    unfinished);
        }
        store.checkFormat(replication.name());
        SelectionContext context = SelectionContext.load(replication, cache, destination, tuning.time());
        StoredLookups lookups = new StoredLookups(context.states());
        MatchedWords words = MatchedWords.ofColumns(destination, replication.name());
        List<AdoptionPlan.Step> steps = new ArrayList<>();
        List<Succession> successions = new ArrayList<>();
        for (SuccessorSearch.Pair pair : new SuccessorSearch(context, tuning, options).find()) {
            ListState old = pair.old();
            SelectedList successor = pair.successor();
            requireSameShape(pair);
            requireRoom(pair, context.states());
            List<SourceColumn> schema = cache.columnsNow(successor.list(), Map.of(), false);
            ColumnPairs columns = new ColumnPairs(old.mapping(), schema);
            List<String> doubts = Stream.of(
                            stillThere(old).stream(), new ColumnDoubts(pair, words, columns).all(), addedColumns(old))
                    .flatMap(each -> each)
                    .toList();
            if (!doubts.isEmpty() && !options.force()) {
                throw new SyncException(
                        ErrorCode.NAME_TAKEN,
                        old.mapping().table() + " was not handed to " + successor.subject()
                                + ", and nothing was changed. " + String.join(" ", doubts),
                        "To go ahead all the same, pass --force. To adopt only other lists, name one with --list.");
            }
            Succession succession = new Succession(
                    old.identity(),
                    identity(pair),
                    columns.ids(),
                    columns.changedNames(),
                    lookupOffsets(pair, columns, lookups),
                    successor.hardDeletes() && old.settings().hardDeletes());
            successions.add(succession);
            steps.add(step(old, succession, FormerLists.nextOffset(old), doubts));
        }
        return new Planned(new AdoptionPlan(options, steps, false), successions);
    }

    private AdoptionPlan.Step resumed(Succession step) {
        StateStore store = new StateStore(destination);
        Stored<ListState> old = store.list(ListKey.of(replication.name(), step.from()));
        if (old.exists()) {
            return step(old.value(), step, FormerLists.nextOffset(old.value()), List.of());
        }
        ListState adopted =
                store.list(ListKey.of(replication.name(), step.to())).value();
        return step(adopted, step, FormerLists.nextOffset(adopted) - FormerLists.SPAN, List.of());
    }

    private static AdoptionPlan.Step step(ListState state, Succession step, int offset, List<String> warnings) {
        String table = state.mapping().table();
        boolean combined = state.listName().combined();
        return new AdoptionPlan.Step(
                new ListName(step.from().siteUrl(), step.from().title(), table, combined),
                new ListName(step.to().siteUrl(), step.to().title(), table, combined),
                UUID.fromString(step.to().listId()),
                offset,
                step.removesRows(),
                warnings);
    }

    /** The stem is what the config derives now, which a run compares with the stored one. The table keeps its name. */
    private static ListIdentity identity(SuccessorSearch.Pair pair) {
        SelectedList list = pair.successor();
        return new ListIdentity(
                list.origin().siteId(),
                Texts.clean(list.list().site().url()),
                list.list().id().toString(),
                list.list().name(),
                list.list().title(),
                Texts.clean(list.list().url()),
                list.selector(),
                list.combined() ? pair.old().identity().tableStem() : list.tableStem(),
                list.origin());
    }

    /** A lookup that goes on with another target must not join its old ids to that one's items. */
    private static Map<String, Integer> lookupOffsets(
            SuccessorSearch.Pair pair, ColumnPairs columns, StoredLookups lookups) {
        ListState old = pair.old();
        boolean sameSite =
                Site.isSame(old.identity().siteId(), pair.successor().origin().siteId());
        Map<String, Integer> offsets = new TreeMap<>();
        columns.all().forEach((before, now) -> {
            SourceColumn.LookupTarget target = now.lookup();
            if (target == null || !LookupRecipe.isLookup(before)) {
                return;
            }
            Optional<ListState> copied = lookups.targetOf(old, before);
            boolean sameTarget = copied.isPresent()
                    ? copied.get().identity().listId().equals(target.listId().toString())
                    : LookupRecipe.pointsAt(old.mapping(), before, target.listId(), Stream.of(target.column()));
            if (!sameSite || !sameTarget) {
                offsets.put(
                        before.names().get(0),
                        copied.map(FormerLists::nextOffset).orElse(FormerLists.FIRST_OFFSET));
            }
        });
        return offsets;
    }

    /** Only SharePoint's word that it is not there shows that a list has gone. */
    private Optional<String> stillThere(ListState old) {
        ListIdentity list = old.identity();
        String subject = "list '" + list.title() + "' on " + list.siteUrl();
        try {
            Site site = cache.site(new SiteAddress.Id(list.siteId()));
            return source.list(site, list.listId()).map(found -> "The old " + subject + " still exists.");
        } catch (SyncException failure) {
            return switch (failure.code()) {
                case NOT_FOUND -> Optional.empty();
                case ACCESS_DENIED, SOURCE_REPLY ->
                    Optional.of("SharePoint does not say whether the old " + subject + " still exists.");
                default -> throw failure;
            };
        }
    }

    /** Rows get their new ids by being written anew, which takes the columns' types. */
    private Stream<String> addedColumns(ListState old) {
        return old.settings().hardDeletes()
                ? Stream.empty()
                : new StoredTables(destination, replication.name(), List.of(old), List.of())
                        .unknownColumns().entrySet().stream()
                                .map(table ->
                                        "The old rows would lose their values in " + String.join(", ", table.getValue())
                                                + " of " + table.getKey() + ", which SPSync did not make.");
    }

    /** A library's table has columns that a list's lacks. A combined table has them all. */
    private void requireSameShape(SuccessorSearch.Pair pair) {
        Mapping mapping = pair.old().mapping();
        Optional<StoredTable> stored = destination.describe(mapping.table());
        if (stored.isEmpty()) {
            throw SyncException.config(
                    "The table " + mapping.table() + " has been dropped, so there are no old rows to keep.",
                    "Free its name with " + pair.old().resetCommand() + ".");
        }
        boolean library = stored.get().columns().contains(StandardColumns.FILE_URL)
                && mapping.columns().stream().noneMatch(column -> column.names().contains(StandardColumns.FILE_URL));
        if (!pair.successor().combined() && library != pair.successor().list().library()) {
            throw SyncException.config(
                    mapping.table() + " was made for a " + (library ? "library" : "list") + ", and "
                            + pair.successor().subject() + " is " + (library ? "not" : "a library") + ".",
                    "Give the new list a table of its own.");
        }
    }

    private void requireRoom(SuccessorSearch.Pair pair, List<ListState> states) {
        ListState old = pair.old();
        int offset = FormerLists.nextOffset(old);
        RoaringBitmap ids = new ItemTable(destination, old.mapping()).ids().all();
        if (offset > FormerLists.LAST_OFFSET
                || ids.intersects(FormerLists.SPAN, FormerLists.FIRST_OFFSET)
                || ids.intersects(offset, Integer.MAX_VALUE + 1L)) {
            throw SyncException.refused(
                    old.mapping().table()
                            + " has no room for the old rows' new ids: it takes eleven adoptions, of lists"
                            + " whose ids are below 100 million.",
                    "Give the new list a table of its own.");
        }
        for (ListState other : pair.successor().combined() ? states : List.<ListState>of()) {
            if (!other.equals(old)
                    && other.mapping().table().equals(old.mapping().table())
                    && Site.isSame(
                            other.identity().siteId(), pair.successor().origin().siteId())) {
                throw SyncException.config(
                        old.mapping().table() + " has a list of "
                                + other.identity().siteUrl() + " already, and takes one from each site.",
                        "Name another list with --with.");
            }
        }
    }
}
