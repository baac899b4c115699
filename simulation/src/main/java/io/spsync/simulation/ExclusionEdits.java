package io.spsync.simulation;

import io.spsync.sandbox.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The config's words that leave lists and columns out, and what its owner does to them between runs. */
final class ExclusionEdits {
    private static final List<String> PATTERNS = List.of("bank*", "WAGE *", "*ank*", "field1*", "c*de", "ssn*");
    private static final List<String> LIST_PATTERNS = List.of("bank*", "WAGE *", "proj*", "ssn*");

    private final World world;
    private final SeededRandom random;
    private final List<ScenarioExclusion> words = new ArrayList<>();

    /** The calculated columns that {@code add_columns} takes back in. */
    private final Set<String> added = new TreeSet<>();

    private @Nullable ScenarioExclusion typo;

    ExclusionEdits(World world) {
        this.world = world;
        this.random = world.random;
    }

    void edit() {
        TrackedList tracked = random.pick(world.lists);
        List<TrackedList> scope = world.has(Theme.NAMED_LISTS) && !random.oneIn(3) ? List.of(tracked) : world.lists;
        if (!words.isEmpty() && random.oneIn(3)) {
            words.remove(random.pick(words));
            return;
        }
        switch (random.between(0, 11)) {
            case 0, 1 -> toggleList();
            case 2 -> words.add(new ScenarioExclusion(random.pick(PATTERNS), false, scope));
            case 3 ->
                random.some(List.of(TrackedColumn.AUTHOR, TrackedColumn.EDITOR), 4)
                        .forEach(name -> exclude(new TrackedColumn(tracked, name), scope));
            case 4 -> mistype(tracked, scope);
            case 5 ->
                random.any(tracked.list.columns().stream()
                                .filter(column -> column.spec().formula() != null))
                        .map(Column::name)
                        .filter(name -> !added.remove(name))
                        .ifPresent(added::add);
            case 6, 7, 8 ->
                random.any(world.lists.stream().flatMap(TrackedList::sourcesHad))
                        .ifPresent(field -> exclude(field, scope.size() == 1 ? List.of(field.list()) : scope));
            default -> exclude(new TrackedColumn(tracked, random.pick(tracked.namesHad())), scope);
        }
    }

    /** Takes a list out of the config, or puts one back. */
    void toggleList() {
        List<ScenarioExclusion> out =
                words.stream().filter(word -> word.ofLists).toList();
        if (!out.isEmpty() && !random.oneIn(3)) {
            words.remove(random.pick(out));
        } else if (!world.has(Theme.NAMED_LISTS)) {
            TrackedList tracked = random.pick(world.lists);
            String text = random.pick(random.oneIn(4) ? LIST_PATTERNS : tracked.aliases(""));
            words.add(new ScenarioExclusion(text, true, world.listsOfSameSite(tracked)));
        }
    }

    /** Withdraws the words whose meaning hangs on how far a disturbed run got, or that have lost their only match. */
    void runBegins() {
        words.removeIf(word -> word.ofLists && !word.isSound(world.lists));
        List<TrackedList> copied = copied();
        words.removeIf(word -> !word.isSound(copied));
        words.forEach(ScenarioExclusion::runBegins);
        // A word that could have been meant for nothing that is copied need not stop the run.
        if (typo != null && typo.scope.stream().noneMatch(copied::contains)) {
            correctTypo();
        }
    }

    void runEnded() {
        words.forEach(ScenarioExclusion::runEnded);
        correctTypo();
    }

    void correctTypo() {
        typo = null;
    }

    /** To be called after an undisturbed run. */
    void remember() {
        List<TrackedList> copied = copied();
        words.forEach(word -> word.remember(copied));
    }

    boolean hasTypo() {
        return typo != null;
    }

    List<TrackedList> copied() {
        Set<TrackedColumn> out = union(ScenarioExclusion::certain);
        return world.lists.stream()
                .filter(tracked -> !out.contains(TrackedColumn.whole(tracked)))
                .toList();
    }

    Secrets secrets() {
        return Secrets.of(world.lists, union(ScenarioExclusion::certain), added, typo == null ? List.of() : typo.scope);
    }

    Set<TrackedColumn> possible() {
        return union(ScenarioExclusion::possible);
    }

    List<String> added() {
        return List.copyOf(added);
    }

    /** The words that the config has for just these lists. */
    List<String> texts(boolean ofLists, List<TrackedList> scope) {
        return Stream.concat(words.stream(), Stream.ofNullable(typo))
                .filter(word -> word.ofLists == ofLists && word.scope.equals(scope))
                .map(word -> word.text)
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return words + (added.isEmpty() ? "" : " adding " + added) + (typo == null ? "" : " and the typo " + typo);
    }

    private void exclude(TrackedColumn field, List<TrackedList> scope) {
        String text = random.pick(field.list().aliases(field.name()));
        words.add(new ScenarioExclusion(random.oneIn(4) ? text.toLowerCase(Locale.ROOT) : text, false, scope));
    }

    private void mistype(TrackedList tracked, List<TrackedList> scope) {
        typo = world.has(Theme.NAMED_LISTS) || random.oneIn(2)
                ? new ScenarioExclusion("Feild" + random.serial(), false, scope)
                : new ScenarioExclusion("Porjects" + random.serial(), true, world.listsOfSameSite(tracked));
    }

    private Set<TrackedColumn> union(Function<ScenarioExclusion, Set<TrackedColumn>> matches) {
        return words.stream().map(matches).flatMap(Set::stream).collect(Collectors.toCollection(HashSet::new));
    }
}
