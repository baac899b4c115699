package io.spsync.engine.verify;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Evidence;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.engine.VerifyReport;
import io.spsync.engine.VerifyReport.Kind;
import io.spsync.engine.embedding.EmbeddingReport;
import io.spsync.engine.permissions.StoredPermissions;
import io.spsync.engine.plan.Choice;
import io.spsync.engine.plan.Layout;
import io.spsync.engine.plan.Plan;
import io.spsync.engine.plan.Survey;
import io.spsync.engine.plan.Target;
import io.spsync.engine.reporting.FrozenParts;
import io.spsync.engine.rows.Entries;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.People;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.rows.StrayRows;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.Pages;
import io.spsync.engine.sync.Tally;
import io.spsync.engine.sync.Workplace;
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

    private final Workplace place;
    private final Choice.Ready choice;
    private final Target target;
    private final Tally tally;
    private final Findings findings = new Findings();
    private final RoaringBitmap seen = new RoaringBitmap();
    private Optional<ViewCheck> view = Optional.empty();
    private boolean strays;

    public ListVerifier(Workplace place, Choice.Ready choice, Tally tally) {
        this.place = place;
        this.choice = choice;
        this.target = choice.target();
        this.tally = tally;
    }

    public VerifyReport.ListCheck verify(Watches watches) {
        Stored<ListState> state = place.store().list(target.key());
        Mapping mapping = state.exists() ? state.value().mapping : choice.first();
        Plan plan = place.plan(target, mapping, place.source().columns(target.list(), mapping.inferredById(), true));
        Survey survey = new Survey(place.destination(), plan);
        List<String> missing = state.exists() ? survey.missing() : List.of(mapping.table());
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
        if (mapping.permissions() != null && !target.permissions()) {
            findings.add(Kind.SCHEMA, mapping.permissions() + " is turned off, but not yet erased");
        }
        if (missing.isEmpty()) {
            People people = place.people(target, tally::warn);
            people.staleUsers()
                    .forEach(user ->
                            findings.add(Kind.PERSON, user.get(1) + " is absent from sp_users, or wrong there"));
            view = ViewCheck.start(place, target, state.value(), plan, survey, findings);
            compareItems(plan, people, state.value().evidence(), state.value().largeItems);
            findExtras(plan, survey);
            if (target.permissions()) {
                comparePermissions(plan);
            }
            new EmbeddingReport(place.destination(), target, plan.layout(), survey)
                    .check(
                            detail -> findings.add(Kind.SCHEMA, detail),
                            (id, detail) -> findings.add(Kind.DIFFERENT, id, () -> detail));
            Flux.excuse(findings, place, target, plan.layout(), watches);
        }
        return findings.report(
                choice.name(),
                seen.getLongCardinality(),
                FrozenParts.of(place.destination(), plan.mapping(), target.history()));
    }

    private void compareItems(Plan plan, People people, Evidence evidence, LargeItems largeItems) {
        RowMapper mapper = place.mapper(target, plan, people);
        VersionCheck versions = new VersionCheck(place.destination(), target, plan.layout(), people, mapper);
        try (ListReader reader = place.open(target, plan, people, evidence, tally::warn);
                Pages pages = new Pages(reader::list, null, place.tuning().pagesAhead())) {
            Capabilities.Commits limits = place.commits();
            List<Item> items = new ArrayList<>();
            Runnable compareAndRelease = () -> {
                items.forEach(people::meet);
                largeItems.split(items, Item::id).forEach(some -> compare(some, plan.layout(), mapper));
                versions.compare(items, reader, findings, tally::warn);
                tally.advanced(items.size());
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
                    seen.or(RowIds.scan(place.destination(), plan.mapping().table())
                            .live());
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
                place.destination(),
                layout,
                items.stream().map(Item::id).distinct().toList(),
                false);
        Set<Integer> sound = new LinkedHashSet<>();
        Entries entries = new Entries(target, layout);
        for (Item item : items) {
            int id = item.id();
            seen.add(id);
            ItemRows rows = entries.withStored(item, mapper.map(item, Instant.EPOCH), stored);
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

    private void comparePermissions(Plan plan) {
        StoredPermissions stored = new StoredPermissions(place.destination(), plan.mapping());
        RoaringBitmap live =
                RowIds.scan(place.destination(), plan.mapping().table()).live();
        RoaringBitmap.andNot(stored.withGroups(), live).stream()
                .forEach(id -> findings.add(Kind.DIFFERENT, id, () -> "it is deleted, but has permitted_groups"));
        Keys.inChunks(
                RoaringBitmap.andNot(live, findings.ids()),
                place.commits().maxItems(),
                ids -> stored.check(
                        place.readers(target, plan),
                        ids,
                        (id, detail) -> findings.add(Kind.DIFFERENT, id, () -> detail)));
    }

    private void findExtras(Plan plan, Survey survey) {
        RowIds ids = RowIds.scan(
                place.destination(),
                plan.mapping().table(),
                stray(plan.mapping().table()));
        extra(target.hardDeletes() ? ids.all() : ids.live(), "SharePoint does not have it");
        for (Table child : survey.allChildren()) {
            extra(
                    RoaringBitmap.andNot(RowIds.owners(place.destination(), child, stray(child.name())), ids.all()),
                    child.name() + " has rows for it, but it has no row");
        }
        view.ifPresent(check -> check.findExtras(seen, strays));
    }

    private Consumer<Row> stray(String table) {
        return key -> {
            strays = true;
            findings.add(Kind.EXTRA, StrayRows.describe(table, key));
        };
    }

    private void extra(RoaringBitmap ids, String detail) {
        RoaringBitmap.andNot(ids, seen).stream().forEach(id -> findings.add(Kind.EXTRA, id, () -> detail));
    }
}
