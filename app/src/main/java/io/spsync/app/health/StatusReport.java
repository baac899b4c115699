package io.spsync.app.health;

import io.spsync.engine.Held;
import io.spsync.engine.ListStatus;
import io.spsync.engine.UncopiedList;
import java.util.List;
import java.util.function.Function;

/** What {@code status} found in a destination. */
public record StatusReport(
        String location,
        List<ListStatus> lists,
        List<UncopiedList> uncopied,
        List<Held> held,
        Function<ListStatus, Health> health) {
    /** How many lists should be current. */
    public long expected() {
        return lists.stream().filter(ListStatus::active).count() + uncopied.size();
    }

    /** How many of them are failing or stale. */
    public long inTrouble() {
        return lists.stream().map(health).filter(Health::needsAttention).count() + uncopied.size();
    }
}
