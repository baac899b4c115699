package io.spsync.engine.mask;

import io.spsync.core.SyncException;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Replication;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import java.util.List;

/** Keeps the hashes of two keys out of one copy, since they would never join. */
public record KeyGuard(Masker masker) {
    /** Fails if the config hashes and its key is missing or short. */
    public void requireKey(Replication replication) {
        if (hashes(replication)) {
            String unused = masker.keyCheck();
        }
    }

    /** Fails if the config hashes and any list has the hashes of another key. */
    public void requireSameKey(Replication replication, List<ListState> states) {
        if (hashes(replication)) {
            states.forEach(this::requireSameKey);
        }
    }

    /** Notes the key in a list's state before it adopts a mapping under which hashes will be made. */
    public void adopt(ListState state, Mapping next) {
        Masks masks = next.withheld().masks();
        boolean makesHashes = masks.all().entrySet().stream()
                .filter(entry -> entry.getValue().inForce() && entry.getValue().mask() == Mask.HASH)
                .anyMatch(entry -> entry.getValue().pending()
                        || Masks.column(next, entry.getKey())
                                .map(column -> column.status() == MappedColumn.Status.COPIED)
                                .orElse(true));
        if (makesHashes) {
            requireSameKey(state);
            state.noteMaskKey(masker.keyCheck());
        }
    }

    /** The same for a list that no run reads, which gets hashes only by a conversion. */
    public void adoptUnread(ListState state, Mapping next) {
        if (next.withheld().masks().all().values().stream()
                .anyMatch(each -> each.pending() && each.mask() == Mask.HASH)) {
            adopt(state, next);
        }
    }

    /** Fails if the list has the hashes of another key. */
    public void requireSameKey(ListState state) {
        if (state.mapping().withheld().masks().hashes() && !masker.keyCheck().equals(state.maskKeyCheck())) {
            throw SyncException.config(
                    "mask_key is not the key that the hashes in "
                            + state.mapping().table() + " were made with. Nothing was changed.",
                    "Restore that key. If it is lost, move every hashed column to exclude_columns for one run, which"
                            + " erases the old hashes, or start again with " + state.resetCommand() + ".");
        }
    }

    private static boolean hashes(Replication replication) {
        return replication
                .allSettings()
                .anyMatch(settings -> settings.maskColumns().containsValue(Mask.HASH));
    }
}
