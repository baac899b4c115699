package io.spsync.engine.verify;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.engine.VerifyReport;
import io.spsync.engine.VerifyReport.Kind;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.reporting.FrozenParts;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.PagePrefetcher;
import io.spsync.engine.sync.PlannedList;
import io.spsync.engine.sync.RunContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Compares every value of a list with its copy, a batch at a time. It writes nothing. */
public final class ListVerifier {

    private final RunContext context;
    private final ListSelection.Ready selection;
    private final SelectedList selected;
    private final ListStats stats;
    private final Findings findings = new Findings();
    private final RoaringBitmap seen = new RoaringBitmap();
    private Optional<ViewCheck> view = Optional.empty();
    private boolean strays;

    public ListVerifier(RunContext context, ListSelection.Ready selection, ListStats stats) {
        this.context = context;
        this.selection = selection;
        this.selected = selection.selected();
        this.stats = stats;
    }

    public VerifyReport.ListCheck verify(ChangeWatches watches) {
        Stored<ListState> state = context.store().list(selected.key());
        Mapping mapping = state.exists() ? state.value().mapping() : selection.first();
        Plan plan = context.planNow(selected, mapping);
        PlannedList list = new PlannedList(context, selected, plan, state.value());
        StoredSchema storedSchema = list.storedSchema();
        List<String> missing = state.exists() ? storedSchema.missing() : List.of(mapping.table());
        missing.forEach(name -> findings.add(Kind.SCHEMA, name + " is not in the copy"));
        for (MappedColumn column : plan.mapping().columns()) {
            if (column.status() == MappedColumn.Status.ERASING) {
                findings.add(Kind.SCHEMA, String.join(", ", column.names()) + " is excluded, but not yet erased");
            }
        }
        plan.mapping()
                .withheld()
                .erasing()
                .forEach(name -> findings.add(Kind.SCHEMA, name + " holds what is excluded, and is not yet erased"));

        Masks masks = plan.mapping().withheld().masks();
        masks.all().forEach((key, masking) -> {
            if (masking.pending()) {
                masks.names(plan.mapping(), key)
                        .forEach(name -> findings.add(Kind.SCHEMA, name + " is not yet masked"));
            }
        });
        context.features().forEach(feature -> feature.verifySchema(list, findings));
        // A difference quotes the stored value, which may still be clear.
        if (missing.isEmpty() && !masks.pending()) {
            ListPeople people = context.people(selected, plan, stats::warn);
            people.staleUsers()
                    .forEach(user ->
                            findings.add(Kind.PERSON, user.get(1) + " is absent from sp_users, or wrong there"));
            view = ViewCheck.start(list, findings);
            compareItems(list, people);
            findExtras(plan, storedSchema);
            context.features().forEach(feature -> feature.verify(list, findings));
            ConcurrentEdits.excuse(findings, list, watches);
        }
        return findings.report(
                selection.name(),
                seen.getLongCardinality(),
                FrozenParts.of(context.destination(), plan.mapping(), selected.history()));
    }

    private void compareItems(PlannedList list, ListPeople people) {
        Plan plan = list.plan();
        RowMapper mapper = context.mapper(selected, plan, people);
        try (ListReader reader =
                        context.open(selected, plan, people, list.state().evidence(), stats::warn);
                PagePrefetcher pages =
                        new PagePrefetcher(reader::list, null, context.tuning().pagesAhead())) {
            ListReading reading = new ListReading(reader, people, mapper, stats::warn);
            Capabilities.Commits limits = context.commits();
            List<Item> items = new ArrayList<>();
            Runnable compareAndRelease = () -> {
                items.forEach(people::meet);
                list.state().largeItems().split(items, Item::id).forEach(some -> compare(some, plan.layout(), mapper));
                context.features().forEach(feature -> feature.verifyItems(list, reading, items, findings));
                stats.advanced(items.size());
                items.clear();
                pages.release();
            };
            long bytes = 0;
            Page page;
            do {
                Optional<Page> next = pages.next();
                if (next.isEmpty()) {
                    compareAndRelease.run();
                    bytes = 0;
                }
                page = next.or(pages::next).orElseThrow();
                if (!page.learned().isEmpty()) {
                    findings.add(Kind.SCHEMA, "a column has a value that the copy has no place for yet");
                    seen.or(list.items().liveIds());
                    return;
                }
                items.addAll(page.items());
                bytes += page.bytes();
                // Where a commit is costly, so is a read: a lake's takes whole files.
                if (page.last()
                        || !limits.costly()
                        || items.size() >= limits.maxItems()
                        || bytes >= limits.maxBytes()) {
                    compareAndRelease.run();
                    bytes = 0;
                }
            } while (!page.last());
        }
    }

    private void compare(List<Item> items, Layout layout, RowMapper mapper) {
        StoredRows stored = new StoredRows(
                mapper.builder().items(),
                layout,
                items.stream().map(Item::id).distinct().toList());
        Set<Integer> sound = new LinkedHashSet<>();
        for (Item item : items) {
            int id = item.id();
            seen.add(id);
            ItemRows rows = context.amend(selected, layout, item, mapper.map(item, Instant.EPOCH), stored);
            if (!stored.isLive(id)) {
                findings.add(Kind.MISSING, id, () -> stored.has(id) ? "it is marked deleted" : "it has no row");
            } else if (!stored.sameValues(rows)) {
                findings.add(Kind.DIFFERENT, id, () -> stored.differences(rows));
            } else {
                sound.add(id);
            }
        }
        view.ifPresent(check -> check.compare(List.copyOf(sound), stored));
    }

    private void findExtras(Plan plan, StoredSchema storedSchema) {
        ItemTable.Ids ids = storedSchema.items().ids(stray(plan.mapping().table()));
        extra(selected.hardDeletes() ? ids.all() : ids.live(), "SharePoint does not have it");
        for (Table child : storedSchema.allChildren()) {
            extra(
                    RoaringBitmap.andNot(storedSchema.items().idsIn(child, stray(child.name())), ids.all()),
                    child.name() + " has rows for it, but it has no row");
        }
        view.ifPresent(check -> check.findExtras(seen, strays));
    }

    private Consumer<Row> stray(String table) {
        return key -> {
            strays = true;
            findings.add(Kind.EXTRA, StoredRows.describeStray(table, key));
        };
    }

    private void extra(RoaringBitmap ids, String detail) {
        RoaringBitmap.andNot(ids, seen).stream().forEach(id -> findings.add(Kind.EXTRA, id, () -> detail));
    }
}
