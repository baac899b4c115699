package io.spsync.engine.state;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A snapshot of all that a list's state obliges a later run to do. Comparing two tells whether work has become owed
 * since the state was saved. A new kind of owed work belongs in {@link #of}.
 */
public final class Obligations {
    private final Set<Object> work = new HashSet<>();
    private final Map<String, OwedItems> items = new HashMap<>();

    private Obligations() {}

    public static Obligations of(ListState state) {
        OwedWork owed = state.owed();
        Obligations all = new Obligations();
        state.owedItems.forEach((key, items) -> all.items.put("feature " + key, items.copy()));
        all.items.put("versions", state.history().owed().copy());
        all.items.put("permissions", state.permissions().owed().copy());
        if (owed.has(OwedWork.Kind.SWEEP)) {
            // Only a sweep deletes missing items, after which nothing shows that they were ever there.
            all.items.put("missing", new OwedItems(StoredBitmaps.read(state.visibility().missing)));
        }
        all.work.addAll(owed.kinds);
        // A moved folder is listed by its path. Without one, the check is owed because the cursor has moved.
        all.work.remove(OwedWork.Kind.PATH_CHECK);
        all.work.addAll(owed.movedFolders);
        all.work.addAll(state.events().all());
        all.add(state.cursor().atStart(), "read from the start");
        all.add(state.mayHaveRemnants(), "expunge");
        all.add(state.contents().issuesGeneration() != 0, "look for stored issues");
        all.add(state.permissions().dueAt == 0, "look for permissions that are due");
        all.add(state.permissions().lapsesAt != 0, "let permissions lapse");
        return all;
    }

    public boolean covers(Obligations other) {
        return work.containsAll(other.work)
                && other.items.entrySet().stream()
                        .allMatch(owed -> items.getOrDefault(owed.getKey(), new OwedItems())
                                .covers(owed.getValue()));
    }

    private void add(boolean owed, String what) {
        if (owed) {
            work.add(what);
        }
    }
}
