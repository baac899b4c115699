package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A list of the tenant, and what the model remembers of its past. */
final class TrackedList {
    /**
     * One life of a column: a new id, a return after it was removed or another stored type starts the next.
     *
     * @param returns how often it has come back under its id
     */
    record Generation(UUID id, int returns, ColumnShape shape, int number) {
        boolean sharesStorageWith(Generation other) {
            return id.equals(other.id) && returns == other.returns && shape == other.shape;
        }
    }

    /** The fork that a generation was found in after an undisturbed run. */
    record Sighting(Generation generation, int version) {}

    private static final Map<String, String> STEMS = new ConcurrentHashMap<>();
    private static final Map<String, List<String>> BUILT_IN = Map.of(
            TrackedColumn.AUTHOR, List.of(TrackedColumn.AUTHOR, "Created By", "1df5e554-ec7e-46a6-901d-d85a3881cb18"),
            TrackedColumn.EDITOR, List.of(TrackedColumn.EDITOR, "Modified By", "d31655d1-1d5b-4511-95a1-7a09e9b75bf2"));

    final String prefix;
    final SpList list;
    final String table;
    final ExpectedReaders readers;

    /** The latest generation of every column that the list ever had, by stem. */
    final Map<String, Generation> generations = new HashMap<>();

    final Map<String, Sighting> sightings = new HashMap<>();

    /** Each column's types since the last undisturbed run. */
    final Map<UUID, Set<ColumnType>> typesHad = new HashMap<>();

    /** Columns that are gone, as they last were. */
    final Map<String, Column> removed = new TreeMap<>();

    /** The names of those that an undisturbed run has missed. */
    final Set<String> missed = new HashSet<>();

    /** Stems that some run since the last undisturbed one may have erased. */
    final Set<String> erasing = new HashSet<>();

    /** Stems of lookups whose texts such a run may have erased. */
    final Set<String> erasingTexts = new HashSet<>();

    /** Stems that an undisturbed run has erased since their last sighting. */
    final Set<String> erased = new HashSet<>();

    /** Deleted items that no delta will ever name. */
    final Set<Integer> unreported = new HashSet<>();

    /** Folders that the copy held as live after the last run, and that have not come back since. */
    final Set<Integer> copiedFolders = new HashSet<>();

    /** Every id that came back, in order. */
    final List<Integer> restored = new ArrayList<>();

    /** Whether the copy may differ in a way that only the daily check can find. */
    boolean awaitsReconcile;

    /** Whether an undisturbed run has copied it since it was last reset. */
    boolean stored;

    private final Map<String, Column> live = new HashMap<>();
    private final Map<String, Set<String>> aliasesHad = new LinkedHashMap<>();
    private final Map<String, Set<TrackedColumn>> inputsHad = new LinkedHashMap<>();
    private final Map<String, Set<TrackedColumn>> shownHad = new LinkedHashMap<>();

    TrackedList(String prefix, SpList list) {
        this.prefix = prefix;
        this.list = list;
        this.table = prefix + "_" + list.name().toLowerCase(Locale.ROOT);
        this.readers = new ExpectedReaders(list);
    }

    static String stem(String column) {
        return STEMS.computeIfAbsent(
                column,
                name -> name.replace("_x003a_", "_")
                        .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
                        .toLowerCase(Locale.ROOT));
    }

    static TrackedList of(SpList list, List<TrackedList> among) {
        return among.stream().filter(each -> each.list.equals(list)).findFirst().orElseThrow();
    }

    String historyTable() {
        return table + "__history";
    }

    String permissionsTable() {
        return table + "__permissions";
    }

    boolean owns(String other) {
        return other.startsWith(table) && (other.equals(table) || other.startsWith("__", table.length()));
    }

    Generation generation(String stem) {
        return requireNonNull(generations.get(stem));
    }

    /** Whether a column that came back under its id may take its old fork again, since an exclusion has emptied that. */
    boolean mayReuseFork(String stem) {
        Sighting seen = sightings.get(stem);
        return seen != null
                && (erased.contains(stem) || erasing.contains(stem))
                && seen.generation().id().equals(generation(stem).id())
                && seen.generation().shape() == generation(stem).shape();
    }

    /** Whether the list has this column now. Here and below, the empty name stands for the list itself. */
    boolean has(String name) {
        return name.isEmpty() || BUILT_IN.containsKey(name) || live.containsKey(name);
    }

    /** The words that name it now. */
    List<String> aliases(String name) {
        Column column = live.get(name);
        if (name.isEmpty()) {
            return List.of(list.name(), list.title(), list.id().toString());
        }
        return column == null
                ? BUILT_IN.getOrDefault(name, List.of(name))
                : List.of(name, column.title(), column.id().toString());
    }

    Set<String> aliasesHad(String name) {
        return requireNonNull(aliasesHad.get(name));
    }

    List<String> namesHad() {
        return aliasesHad.keySet().stream().filter(name -> !name.isEmpty()).toList();
    }

    /** Every column that one of its own has drawn on. */
    Stream<TrackedColumn> sourcesHad() {
        return Stream.concat(inputsHad.values().stream(), shownHad.values().stream())
                .flatMap(Set::stream);
    }

    /** Notes what a run that may exclude these columns has the right to erase. */
    void allowErasing(Set<TrackedColumn> excluded) {
        for (String name : excluded.isEmpty() ? List.<String>of() : namesHad()) {
            if (everReached(name, excluded, new HashSet<>())) {
                erasing.add(stem(name));
            }
            if (shownHad.getOrDefault(name, Set.of()).stream()
                    .anyMatch(shown -> excluded.contains(TrackedColumn.whole(shown.list()))
                            || shown.list().everReached(shown.name(), excluded, new HashSet<>()))) {
                erasingTexts.add(stem(name));
            }
        }
    }

    /** To be called when an undisturbed run has left the copy equal to the list. */
    void settle() {
        stored = true;
        erasing.clear();
        erasingTexts.clear();
        missed.addAll(removed.keySet());
        typesHad.clear();
        live.values().forEach(this::noteType);
    }

    /** Remembers what is about to become the past. */
    void observe(List<TrackedList> lists) {
        Map<String, Column> before = new HashMap<>(live);
        live.clear();
        for (Column column : list.columns()) {
            live.put(column.name(), column);
            Column was = before.remove(column.name());
            if (!column.equals(was)) {
                changed(column, was == null, lists);
            }
        }
        removed.putAll(before);
        Stream.of("", TrackedColumn.AUTHOR, TrackedColumn.EDITOR).forEach(this::noteAliases);
    }

    private void changed(Column column, boolean arrived, List<TrackedList> lists) {
        String name = column.name();
        removed.remove(name);
        missed.remove(name);
        noteType(column);
        noteAliases(name);
        Calculation.of(column).ifPresent(formula -> note(inputsHad, name, new TrackedColumn(this, formula.input())));
        String parent = column.parent();
        if (parent != null) {
            note(inputsHad, name, new TrackedColumn(this, parent));
            if (list.column(parent).type() == ColumnType.LOCATION) {
                note(inputsHad, parent, new TrackedColumn(this, name));
            }
        }
        ColumnSpec.Target target = column.spec().target();
        if (target != null) {
            note(shownHad, name, new TrackedColumn(of(target.list(), lists), target.column()));
        }
        ColumnShape shape = ColumnShape.of(column);
        generations.merge(stem(name), new Generation(column.id(), 0, shape, 1), (old, unused) -> {
            Generation next = new Generation(column.id(), old.returns() + (arrived ? 1 : 0), shape, old.number() + 1);
            return next.sharesStorageWith(old) ? old : next;
        });
    }

    private boolean everReached(String name, Set<TrackedColumn> excluded, Set<String> seen) {
        return excluded.contains(new TrackedColumn(this, name))
                || (seen.add(name)
                        && inputsHad.getOrDefault(name, Set.of()).stream()
                                .anyMatch(input -> everReached(input.name(), excluded, seen)));
    }

    private void noteType(Column column) {
        typesHad.computeIfAbsent(column.id(), id -> new HashSet<>()).add(column.type());
    }

    private void noteAliases(String name) {
        aliasesHad.computeIfAbsent(name, unused -> new HashSet<>()).addAll(aliases(name));
    }

    private static void note(Map<String, Set<TrackedColumn>> sources, String name, TrackedColumn source) {
        sources.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(source);
    }
}
