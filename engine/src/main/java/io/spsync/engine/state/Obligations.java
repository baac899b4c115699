package io.spsync.engine.state;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A snapshot of all that a list's state obliges a later run to do. Comparing two tells whether work has become owed
 * since the state was saved. A new kind of owed work belongs in {@link #of}.
 */
public final class Obligations {
    private final Set<Object> work = new HashSet<>();
    private final List<OwedItems> items;

    private Obligations(OwedItems... items) {
        this.items = List.of(items);
    }

    public static Obligations of(ListState state) {
        OwedWork owed = state.owed();
        Obligations all = new Obligations(
                state.history().owed().copy(),
                state.permissions().owed().copy(),
                // Only a sweep deletes missing items, after which nothing shows that they were ever there.
                new OwedItems(StoredBitmaps.read(owed.has(OwedWork.Kind.SWEEP) ? state.visibility().missing : "")));
        all.work.addAll(owed.kinds);
        // A moved folder is listed by its path. Without one, the check is owed because the cursor has moved.
        all.work.remove(OwedWork.Kind.PATH_CHECK);
        all.work.addAll(owed.movedFolders);
        all.add(state.cursor().atStart(), "read from the start");
        all.add(state.mayHaveRemnants(), "expunge");
        all.add(state.contents().issuesGeneration() != 0, "look for stored issues");
        all.add(state.permissions().dueAt == 0, "look for permissions that are due");
        all.add(state.permissions().lapsesAt != 0, "let permissions lapse");
        return all;
    }

    public boolean covers(Obligations other) {
        return work.containsAll(other.work)
                && IntStream.range(0, items.size()).allMatch(i -> items.get(i).covers(other.items.get(i)));
    }

    private void add(boolean owed, String what) {
        if (owed) {
            work.add(what);
        }
    }
}
