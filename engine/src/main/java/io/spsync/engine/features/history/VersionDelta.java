package io.spsync.engine.features.history;

import io.spsync.core.destination.Write;
import io.spsync.core.source.Item;
import io.spsync.core.source.Version;
import io.spsync.engine.features.logs.Entries;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.HistoryState;
import io.spsync.engine.sync.ListAttempt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** What a batch means for the history and the logs: whose versions to read later, and which entries are at hand. */
public final class VersionDelta {
    private final ListAttempt attempt;
    private final Layout layout;
    private final Entries entries;
    private final boolean wanted;
    private final RoaringBitmap owed = new RoaringBitmap();
    private final Map<Integer, Version> atHand = new LinkedHashMap<>();
    private final List<Integer> known = new ArrayList<>();

    public VersionDelta(ListAttempt attempt) {
        this.attempt = attempt;
        this.layout = attempt.plan().layout();
        this.entries = new Entries(attempt.target(), layout);
        this.wanted = !layout.versionTables().isEmpty();
    }

    /** Returns the item's rows as they are to be stored. */
    public ItemRows put(Item item, ItemRows mapped, StoredRows stored) {
        if (!wanted) {
            return mapped;
        }
        ItemRows rows = entries.withStored(item, mapped, stored);
        Optional<Version> only = entries.onlyVersion(item);
        if (only.isPresent()) {
            atHand.put(item.id(), only.get());
            if (stored.has(item.id())) {
                known.add(item.id());
            }
        } else if (!stored.sameValues(rows) && !stored.sameVersion(rows)) {
            owed.add(item.id());
        }
        return rows;
    }

    /** Notes in the state whose versions are to be read, and returns whether any were added. */
    public boolean owe() {
        HistoryState state = attempt.state().history;
        if (!state.owed.isEmpty() && !atHand.isEmpty()) {
            state.paid(List.copyOf(atHand.keySet()));
        }
        if (!owed.isEmpty()) {
            state.owe(owed);
        }
        return !owed.isEmpty();
    }

    /** The entries of the items that have one version. What is wrong with one is an issue of the item's own row. */
    public List<Write> writes(ListPeople people, RowMapper mapper) {
        if (atHand.isEmpty()) {
            return List.of();
        }
        VersionRows rows = new VersionRows(attempt.destination(), layout, people, mapper, known);
        atHand.forEach((id, version) -> rows.put(id, List.of(version)));
        return rows.writes();
    }
}
