package io.spsync.graph.items;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.LookupChanges;
import io.spsync.core.source.Page;
import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import io.spsync.core.source.VersionPage;
import io.spsync.graph.http.BatchSize;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one list: rows from the feed, completed with what Graph keeps elsewhere. */
public final class GraphListReader implements ListReader {
    /** Past this many, a page of items silently lacks some of their values. */
    static final int MAX_LOOKUPS = 12;

    private static final Set<String> APP_LOOKUPS = Set.of("AppAuthor", "AppEditor");

    private final SourceList list;
    private final String subject;
    private final FieldsParser fields;
    private final ListRequests requests;
    private final ListRequests bareRequests;
    private final ItemFeed feed;
    private final Slices slices;
    private final boolean overLookupLimit;
    private final Interpreter interpreter;
    private final TermLabels labels;
    private final Lookups lookups;
    private final Editors editors;
    private final Supplier<VersionReader> versions;
    private final Supplier<ItemDetails> freshDetails;
    private final List<ChangeWatch> watches = new CopyOnWriteArrayList<>();
    private ItemDetails details;
    private boolean begun;

    public GraphListReader(GraphClient client, SiteSettings settings, ReadPlan plan, Consumer<String> warnings) {
        overLookupLimit =
                plan.schema().stream().filter(GraphListReader::countsAsLookup).count() > MAX_LOOKUPS;
        list = plan.list();
        subject = subject(list);
        interpreter = new Interpreter(plan, settings);
        labels = new TermLabels(client, plan);
        fields = new FieldsParser(plan.schema(), plan.columns());
        LongTexts longTexts = new LongTexts();
        slices = new Slices(longTexts);
        requests = new ListRequests(client, list.site(), list.id(), fields, longTexts::admit);
        bareRequests = new ListRequests(client, list.site(), list.id(), FieldsParser.only(List.of()));
        feed = new ItemFeed(requests, plan.columns(), overLookupLimit, warnings);
        lookups = new Lookups(client, plan, interpreter, overLookupLimit, warnings);
        editors = new Editors(bareRequests, plan.knownPeople());
        BatchSize versionBatches = new BatchSize();
        versions = () -> new VersionReader(
                client,
                list,
                new FieldsParser(plan.schema(), plan.columns()),
                rows -> settle(rows, false),
                versionBatches,
                warnings);
        freshDetails = () -> new ItemDetails(client, plan, warnings);
        details = freshDetails.get();
    }

    public static String subject(SourceList list) {
        return "list '" + list.title() + "' on " + list.site().url();
    }

    @Override
    public Page read(@Nullable String position) {
        if (position == null) {
            forgetDetails();
        }
        if (position == null || !begun) {
            begun = true;
            interpreter.reconsider();
        }
        return page(position, feed::read);
    }

    @Override
    public Page list(@Nullable String position) {
        return page(position, feed::list);
    }

    @Override
    public void ids(IntConsumer visitor) {
        String listing = bareRequests.listing("$select=id", ListRequests.PAGE_SIZE);
        explained(() -> bareRequests.walk(listing, page -> page.live().forEach(row -> visitor.accept(row.id))));
    }

    @Override
    public void fetch(List<Integer> ids, Consumer<Page> visitor) {
        Page page = null;
        do {
            page = page(
                    page == null ? null : page.position(),
                    start -> new ItemFeed.Step(requests.byId(ids, ListRequests.FIELDS), List.of(), null, true, false));
            visitor.accept(page);
        } while (!page.last());
    }

    @Override
    public boolean readsSingly() {
        return overLookupLimit;
    }

    @Override
    public boolean isCheckpoint(String position) {
        return !Slices.isWithinAStep(position);
    }

    @Override
    public VersionPage versions(List<Integer> ids) {
        return explained(() -> versions.get().read(ids));
    }

    @Override
    public LookupChanges followLookups(Map<UUID, String> cursors) {
        explained(() -> lookups.follow(cursors));
        return new LookupChanges() {
            @Override
            public Map<UUID, String> cursors() {
                return lookups.cursors();
            }

            @Override
            public boolean touches(SourceColumn column) {
                return lookups.touches(column);
            }

            @Override
            public boolean showsItems(SourceColumn column) {
                return lookups.showsItems(column);
            }

            @Override
            public Optional<Value> current(SourceColumn column, int targetId) {
                return explained(() -> lookups.current(column, targetId));
            }
        };
    }

    @Override
    public Supplier<Set<Integer>> watch() {
        ChangeWatch watch = explained(() -> new ChangeWatch(bareRequests));
        watches.add(watch);
        return () -> explained(watch::changed);
    }

    @Override
    public void close() {
        slices.close();
        lookups.close();
        details.close();
        watches.forEach(ChangeWatch::close);
    }

    private ItemFeed.Step completed(ItemFeed.Step step) {
        List<RawItem> rows = step.live();
        // Versions add no evidence, since they are read after the rows that it would affect.
        interpreter.learn(rows);
        settle(rows, step.full());
        editors.fill(rows);
        details.fill(rows, step.full());
        if (step.last()) {
            forgetDetails();
        }
        return step;
    }

    private void settle(List<RawItem> rows, boolean fullRead) {
        lookups.fill(rows, fullRead);
        interpreter.resolve(rows);
        labels.fill(rows);
    }

    private Page page(@Nullable String position, Function<@Nullable String, ItemFeed.Step> read) {
        Slices.Slice slice = explained(() -> slices.at(position, from -> completed(read.apply(from))));
        List<RawItem> rows = slice.live();
        List<Item> items = new ArrayList<>(rows.size());
        long bytes = 0;
        for (RawItem row : rows) {
            items.add(row.toItem(list.library(), details.locates()));
            bytes += row.bytes;
        }
        return new Page(
                items, slice.deleted(), slice.position(), slice.last(), bytes, fields.surprises(), fields.learned());
    }

    /** Details older than a read would outlive the change that the read reports, for good. */
    private void forgetDetails() {
        details.close();
        details = freshDetails.get();
    }

    private <T> T explained(Supplier<T> requests) {
        return GraphFailure.about(subject, requests);
    }

    /**
     * Excluded columns count too, since plain expansion asks for them. So does one that may turn out to be a term or a
     * workflow's status.
     */
    private static boolean countsAsLookup(SourceColumn column) {
        if (BuiltIns.isHidden(column)) {
            return false;
        }
        return switch (column.type().kind()) {
            case PERSON, TERM, LOOKUP -> true;
            case UNTYPED -> column.role() == SourceColumn.Role.DATA || column.role() == SourceColumn.Role.UNSUPPORTED;
            default -> column.role() == SourceColumn.Role.BUILT_IN && APP_LOOKUPS.contains(column.name());
        };
    }
}
