package io.spsync.app.desktop.runs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.app.desktop.store.JsonFile;
import io.spsync.app.desktop.web.Problem;
import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replication's latest outcomes, newest first, and the trouble that they have left. */
final class RunHistory {
    private static final int FORMAT = 2;
    private static final int KEPT = 50;

    private final JsonFile<Entries> file;
    private final JsonFile<Checkpoint> checkpoint;
    private volatile Entries entries = Entries.NONE;
    private volatile @Nullable Problem problem;
    private boolean untouchable;

    /** @param trouble by copy */
    record Entries(int format, List<Outcome> outcomes, Map<String, OpenProblems> trouble, List<Day> days) {
        static final Entries NONE = new Entries(FORMAT, List.of(), Map.of(), List.of());

        Entries with(Outcome outcome) {
            Map<String, OpenProblems> known = new TreeMap<>(trouble);
            known.put(outcome.copy(), troubleOf(outcome.copy()).after(outcome));
            return new Entries(
                    FORMAT,
                    Stream.concat(Stream.of(outcome), outcomes.stream().map(HistoryCompaction::of))
                            .limit(KEPT)
                            .toList(),
                    known,
                    Day.with(days, outcome));
        }

        OpenProblems troubleOf(String copy) {
            return trouble.getOrDefault(copy, OpenProblems.NONE);
        }
    }

    /** The entry that a task under way is to get if the process dies. */
    record Checkpoint(int format, Outcome outcome) {}

    RunHistory(Path folder, String id) {
        file = new JsonFile<>(folder.resolve(id + ".json"), Entries.class, FORMAT, RunHistory::fromFormatOne);
        checkpoint = new JsonFile<>(folder.resolve(id + ".running.json"), Checkpoint.class);
        try {
            entries = file.read().orElse(Entries.NONE);
            checkpoint
                    .read()
                    .map(Checkpoint::outcome)
                    .filter(last -> last.number() >= nextNumber())
                    .ifPresent(this::add);
        } catch (SyncException unreadable) {
            // No reason to stop copying: sp_sync_runs in the destination is the lasting record.
            problem = Problem.of(unreadable);
            untouchable = true;
        }
    }

    Entries entries() {
        return entries;
    }

    @Nullable
    Problem problem() {
        return problem;
    }

    long nextNumber() {
        return entries.outcomes().stream().mapToLong(Outcome::number).max().orElse(0) + 1;
    }

    synchronized void checkpoint(Outcome soFar) {
        if (soFar.number() >= nextNumber()) {
            store(() -> checkpoint.write(new Checkpoint(1, soFar)));
        }
    }

    /** What is wrong with a copy moves with it. The next outcome stores this. */
    synchronized void carryTrouble(String from, String to) {
        Map<String, OpenProblems> known = new TreeMap<>(entries.trouble());
        known.put(to, entries.troubleOf(from));
        entries = new Entries(FORMAT, entries.outcomes(), known, entries.days());
    }

    synchronized void add(Outcome outcome) {
        entries = entries.with(outcome);
        store(() -> {
            file.write(entries);
            checkpoint.delete();
        });
    }

    synchronized void delete() {
        untouchable = true;
        file.delete();
        checkpoint.delete();
    }

    private void store(Runnable write) {
        if (!untouchable) {
            try {
                write.run();
                problem = null;
            } catch (SyncException unsaved) {
                problem = Problem.of(unsaved);
            }
        }
    }

    /** Its outcomes belong to the copy and settings of a replication of format 1, until that is edited. */
    private static Entries fromFormatOne(ObjectNode stored) throws JsonProcessingException {
        for (JsonNode outcome : stored.path("outcomes")) {
            if (outcome instanceof ObjectNode fields) {
                fields.put("narrowed", false)
                        .put("copy", "")
                        .put("settingsVersion", 0)
                        .put("units", 0)
                        .putArray("notes");
            }
            for (JsonNode list : outcome.path("lists")) {
                if (list instanceof ObjectNode fields) {
                    String table = list.path("table").asText();
                    fields.put("site", "")
                            .put("label", table.isEmpty() ? list.path("title").asText() : table);
                }
            }
        }
        stored.putObject("trouble");
        stored.putArray("days");
        List<Outcome> outcomes = JsonFile.convert(stored, Entries.class).outcomes();
        Entries replayed = Entries.NONE;
        for (int i = outcomes.size() - 1; i >= 0; i--) {
            replayed = replayed.with(outcomes.get(i));
        }
        return replayed;
    }
}
