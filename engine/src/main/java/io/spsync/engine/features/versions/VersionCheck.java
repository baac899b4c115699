package io.spsync.engine.features.versions;

import io.spsync.core.source.Item;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Version;
import io.spsync.core.source.VersionPage;
import io.spsync.engine.VerifyReport.Kind;
import io.spsync.engine.features.logs.Entries;
import io.spsync.engine.features.logs.NewestEntries;
import io.spsync.engine.reporting.Findings;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.sync.ByteBudget;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Compares what comes from items' versions: the history, the logs, and each append-only column's newest entry. */
public record VersionCheck(SelectedList target, Layout layout, RowBuilder builder) {
    private static final int ITEMS_AT_ONCE = 100;

    public void compare(List<Item> items, ListReader reader, Findings findings, Consumer<String> warnings) {
        if (layout.versionTables().isEmpty()) {
            return;
        }
        Entries entries = new Entries(target, layout);
        RoaringBitmap unsound = findings.ids();
        RoaringBitmap toRead = new RoaringBitmap();
        Map<Integer, List<Version>> atHand = new HashMap<>();
        Map<Integer, @Nullable Instant> modified = new HashMap<>();
        for (Item item : items) {
            modified.put(item.id(), item.modified());
            if (!unsound.contains(item.id())) {
                entries.onlyVersion(item)
                        .ifPresentOrElse(only -> atHand.put(item.id(), List.of(only)), () -> toRead.add(item.id()));
            }
        }
        compare(atHand, modified, findings);
        while (!toRead.isEmpty()) {
            VersionPage page =
                    reader.versions(toRead.stream().limit(ITEMS_AT_ONCE).boxed().toList());
            // This thread holds the items' pages, so it may not wait for the budget.
            ByteBudget.Reservation memory = ByteBudget.OF_HEAP.overdraw(page.bytes());
            try (memory) {
                compare(page.versions(), modified, findings);
            }
            if (page.versions().size() < page.ids().size()) {
                warnings.accept("SharePoint did not show the versions of some items, so those were not compared.");
            }
            page.ids().forEach(toRead::remove);
        }
    }

    private void compare(
            Map<Integer, List<Version>> items, Map<Integer, @Nullable Instant> modified, Findings findings) {
        List<Integer> ids = List.copyOf(items.keySet());
        VersionRows rows = new VersionRows(layout, builder, ids);
        NewestEntries newest = new NewestEntries(layout, builder, ids);
        items.forEach((id, versions) -> {
            List<String> tables = rows.differing(id, VersionTimes.inUtc(versions, modified.get(id), target.zone()));
            if (!tables.isEmpty()) {
                findings.add(Kind.DIFFERENT, id, () -> "its rows in " + String.join(" and ", tables) + " differ");
            } else if (newest.patch(id, versions, Instant.EPOCH).isPresent()) {
                findings.add(Kind.DIFFERENT, id, () -> "an append-only column does not hold its newest entry");
            }
        });
    }
}
