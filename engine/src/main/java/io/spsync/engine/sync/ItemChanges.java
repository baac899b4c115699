package io.spsync.engine.sync;

import io.spsync.core.source.Item;
import java.util.Collection;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a batch changes in a list's table.
 *
 * @param items all that were read, changed or not
 * @param firstSeen those that have no row yet, not even one that is marked deleted
 * @param edited those that are new, restored, or in another version than the stored one
 * @param deleted those whose rows the batch removes or marks deleted
 */
public record ItemChanges(
        Collection<Item> items, RoaringBitmap firstSeen, RoaringBitmap edited, RoaringBitmap deleted) {}
