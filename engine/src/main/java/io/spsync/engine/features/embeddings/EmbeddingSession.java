package io.spsync.engine.features.embeddings;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.core.embedding.Embedder;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Keeps one list's embeddings current during one attempt. Rows never wait for the provider. While they are being
 * written the state owes every item, so after a crash all hashes are compared; otherwise only those of the items that
 * were written.
 */
final class EmbeddingSession implements ItemFeature.Session {
    private static final int IDS_SHOWN = 5;

    private final Destination destination;
    private final SharedEmbedder provider;
    private final ListAttempt attempt;
    private final Optional<CombinedTable> shared;
    private final Layout layout;
    private final String model;
    private final EmbeddedText recipe;
    private final EmbeddingState state;
    private final VectorWrites vectors;
    private final RoaringBitmap cut = new RoaringBitmap();
    private final RoaringBitmap written = new RoaringBitmap();
    private Stored<EmbeddingState> stored;

    /** Empty while every item is suspect. */
    private Optional<RoaringBitmap> suspects;

    private @Nullable SyncException failure;

    EmbeddingSession(ListAttempt attempt, SharedEmbedder provider, Stored<EmbeddingState> stored) {
        SelectedList selected = attempt.selected();
        this.attempt = attempt;
        this.destination = attempt.destination();
        this.provider = provider;
        this.shared = attempt.context().combined().of(attempt.plan().mapping());
        this.layout = attempt.layout();
        this.stored = stored;
        this.state = stored.value();
        this.model = selected.embedding() == null ? "" : selected.embedding().model();
        EmbeddedText wanted = new EmbeddedText(selected.embedding(), layout, state);
        EmbeddedText before = EmbeddedText.stored(layout, state);
        this.failure =
                MistypedColumns.find(destination, selected, wanted, before).orElse(null);
        this.recipe = failure == null ? wanted : before;
        this.vectors = new VectorWrites(attempt.items(), layout.main(), state);
        this.suspects = state.owed().isAll()
                ? Optional.empty()
                : Optional.of(state.owed().ids());
    }

    /** Notes which items the writes may give another text, and makes those that mark a delete take its vector too. */
    @Override
    public List<Write> beforeCommit(List<Write> writes) {
        for (Write write : writes) {
            if (!write.isEmpty() && (vectors.setsDeletedAt(write.table()) || recipe.reads(write.table()))) {
                if (!state.owed().isAll()) {
                    state.owed().addAll();
                    save();
                }
                Stream.concat(write.prefixes().stream(), write.rows().stream())
                        .map(ItemTable::idOf)
                        .forEach(id -> {
                            written.add(id);
                            suspects.ifPresent(ids -> ids.add(id));
                        });
            }
        }
        return writes.stream().map(vectors::amended).toList();
    }

    /** Embeds what is owed. Returns the provider's failure, if any; what it left undone stays owed. */
    @Override
    public Optional<SyncException> settle(ListReading reading, boolean toTheEnd) {
        if (failure == null && !state.model().equals(model)) {
            // The old vectors go only once the new model has answered, so that a mistyped name costs none.
            asking(() -> adopt(provider.dimensions()));
        }
        long left = 0;
        if (state.dimensions() > 0 && !state.owed().isEmpty()) {
            RoaringBitmap owed = embedSuspects();
            if (suspects.isEmpty()) {
                owed = embedSuspects();
            }
            left = owed.getLongCardinality();
            state.oweOnly(owed);
            if (suspects.isEmpty()) {
                state.owed().addAll();
            }
            save();
        }
        if (!cut.isEmpty()) {
            attempt.stats()
                    .warn("The text of " + items(cut.getLongCardinality())
                            + " is past the model's limit, so only its start is embedded (id "
                            + cut.stream()
                                    .limit(IDS_SHOWN)
                                    .mapToObj(String::valueOf)
                                    .collect(Collectors.joining(", "))
                            + (cut.getCardinality() > IDS_SHOWN ? " and more)." : ")."));
        }
        String undone = left == 0 || !state.model().equals(model)
                ? "their embeddings wait"
                : "the embedding of " + items(left) + " waits";
        return Optional.ofNullable(failure)
                .map(cause -> new SyncException(
                        ErrorCode.EMBEDDING,
                        "The rows are copied, but " + undone + " for a later run. " + cause.problem(),
                        cause.remedy(),
                        cause.getCause()));
    }

    @Override
    public Map<String, String> comments() {
        return state.dimensions() == 0 ? Map.of() : EmbeddingReport.comments(recipe, state, state.model());
    }

    /** Erases the vectors of text that is no longer wanted in them. Returns whether the list has anything to embed. */
    boolean prepare() {
        provider.found(recipe.matched.keySet());
        recipe.warnings.forEach(attempt.stats()::warn);
        if (recipe.isEmpty() && state.sources().isEmpty()) {
            return false;
        }
        boolean changed = !recipe.digest().equals(state.recipe()) || !recipe.matched.equals(state.matched());
        boolean lost = state.dimensions() > 0
                && !VectorColumns.exist(
                        state, attempt.storedSchema(), layout.main().name());
        // A list that is to be read again may have damaged tables.
        if (changed || lost || attempt.state().owed().has(Kind.REREAD)) {
            suspectAll();
        }
        if (state.dimensions() > 0 && (state.owed().isAll() || !missedSizes().isEmpty())) {
            restoreColumns();
            if (recipe.drops(state)) {
                erase(item -> !item.isCurrent(state.model()));
            }
        }
        if (changed || !recipe.sources().equals(state.sources())) {
            state.useText(recipe.sources(), recipe.digest(), recipe.matched);
            save();
        }
        return !recipe.isEmpty();
    }

    /** Returns the items that are still owed. If the vectors' size changes on the way, all are suspect again. */
    private RoaringBitmap embedSuspects() {
        StoredItems items = items();
        RoaringBitmap ids = suspects.orElseGet(items::everyId);
        suspects = Optional.of(ids);
        RoaringBitmap owed = new RoaringBitmap();
        items.visit(ids, chunk -> {
            if (suspects.isPresent()) {
                embed(chunk).forEach(item -> owed.add(item.id()));
            }
        });
        return owed;
    }

    private List<StoredItem> embed(List<StoredItem> chunk) {
        List<Row> rows = new ArrayList<>();
        Deque<StoredItem> waiting = new ArrayDeque<>();
        for (StoredItem item : chunk) {
            if (item.text().isEmpty() && item.isEmbedded()) {
                rows.add(blank(item));
            } else if (!item.isCurrent(model)) {
                waiting.add(item);
            }
        }
        while (!waiting.isEmpty()
                && failure == null
                && suspects.isPresent()
                && !attempt.turn().isOver()) {
            asking(() ->
                    take(provider.embed(waiting.stream().map(StoredItem::text).toList()), waiting, rows));
        }
        if (suspects.isPresent()) {
            // An edited item must not be found by text that it no longer has.
            waiting.stream()
                    .filter(item -> written.contains(item.id()) && item.isEmbedded() && !item.isCurrent(state.model()))
                    .forEach(item -> rows.add(blank(item)));
            commit(rows);
        }
        return List.copyOf(waiting);
    }

    private void take(List<Embedder.Embedded> answers, Deque<StoredItem> waiting, List<Row> rows) {
        for (Embedder.Embedded answer : answers) {
            if (answer.vector().dimensions() != state.dimensions()) {
                // Another model has been put behind the same name.
                adopt(answer.vector().dimensions());
                return;
            }
            StoredItem item = waiting.remove();
            rows.add(vectors.row(item.id(), answer.vector(), item.hashFor(model), attempt.now()));
            if (answer.cut()) {
                cut.add(item.id());
            }
        }
    }

    /** Vectors of two models cannot be compared, so they never stand side by side. */
    private void adopt(int dimensions) {
        EmbeddingRule.requireRoomFor(dimensions, destination.capabilities());
        suspectAll();
        String before = VectorColumns.of(state).get(0).name();
        if (state.dimensions() > 0) {
            erase(StoredItem::isEmbedded);
            attempt.stats().warn("The embedding model changed, so every item is embedded again.");
        }
        state.useModel(
                model, dimensions, destination.capabilities().search().vectors() == Capabilities.Vectors.RESIZABLE);
        shared.ifPresentOrElse(table -> resize(table, dimensions), () -> {
            save();
            evolve();
        });
        String now = VectorColumns.of(state).get(0).name();
        if (!now.equals(before)) {
            attempt.stats()
                    .warn("This destination cannot resize a vector, so " + before + " is now empty. Query " + now
                            + ".");
        }
    }

    /** The size is recorded first, so that the other lists learn of the loss of their vectors even after a crash. */
    private void resize(CombinedTable table, int dimensions) {
        synchronized (table) {
            table.update(schema -> schema.withVectorSize(dimensions));
            state.followSharedSizes(table.schema().vectorSizes().size());
            save();
            evolve();
        }
    }

    /** Makes the columns if they are missing. A size that another list has given them stays, or its vectors would go. */
    private void restoreColumns() {
        if (shared.isEmpty()) {
            evolve();
            return;
        }
        List<Integer> missed;
        synchronized (shared.get()) {
            shared.get().refresh();
            missed = missedSizes();
            if (!missed.isEmpty()) {
                state.useModel(state.model(), missed.get(missed.size() - 1), true);
            }
            evolve();
        }
        if (!missed.isEmpty()) {
            suspectAll();
            erase(StoredItem::isEmbedded);
            state.followSharedSizes(state.sharedSizes() + missed.size());
            save();
        }
    }

    /** The sizes that other lists have given the column since this one's vectors were made. Each emptied it. */
    private List<Integer> missedSizes() {
        return shared.stream()
                .flatMap(table -> table.schema().vectorSizes().stream())
                .skip(state.sharedSizes())
                .toList();
    }

    private void asking(Runnable request) {
        try {
            request.run();
        } catch (SyncException met) {
            met.rethrowUnless(ErrorCode.EMBEDDING);
            failure = met;
        }
    }

    private void suspectAll() {
        suspects = Optional.empty();
        state.owed().addAll();
        save();
    }

    private void erase(Predicate<StoredItem> unwanted) {
        StoredItems items = items();
        items.visit(
                items.everyId(),
                chunk -> commit(chunk.stream()
                        .filter(item -> item.isEmbedded() && unwanted.test(item))
                        .map(this::blank)
                        .toList()));
    }

    private StoredItems items() {
        return new StoredItems(
                destination,
                attempt.items(),
                layout,
                recipe,
                state,
                attempt.state().largeItems());
    }

    private Row blank(StoredItem item) {
        return vectors.row(item.id(), null, null, attempt.now());
    }

    private void commit(List<Row> rows) {
        if (!rows.isEmpty()) {
            attempt.committer().commit(List.of(vectors.patch(rows)));
            attempt.stats().patched(rows);
        }
    }

    private void evolve() {
        attempt.evolve(List.of(vectors.table()));
    }

    private void save() {
        stored = stored.save(destination);
    }

    private static String items(long count) {
        return count + (count == 1 ? " item" : " items");
    }
}
