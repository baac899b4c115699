package io.spsync.simulation;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entry of {@code exclude_columns} or {@code exclude_lists}, and what it has matched. */
final class ScenarioExclusion {
    final String text;
    final boolean ofLists;

    /** The lists that it applies to. */
    final List<TrackedList> scope;

    private final Pattern pattern;

    /** What it matched in an undisturbed run, which the product must remember. */
    private final Set<TrackedColumn> remembered = new HashSet<>();

    /** Its only match as this run began. If that is renamed in the run, the run must know it or stop. */
    private Set<TrackedColumn> pinned = Set.of();

    ScenarioExclusion(String text, boolean ofLists, List<TrackedList> scope) {
        this.text = text;
        this.ofLists = ofLists;
        this.scope = scope;
        this.pattern = Pattern.compile(
                Arrays.stream(text.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.CASE_INSENSITIVE);
    }

    /** What it must keep out. */
    Set<TrackedColumn> certain() {
        return fields().filter(field -> remembered.contains(field)
                        || pinned.contains(field)
                        || matches(field.list().aliases(field.name())))
                .collect(Collectors.toSet());
    }

    /** What it may keep out, since a disturbed run may have seen a name that has since changed. */
    Set<TrackedColumn> possible() {
        return fields().filter(field -> matches(field.list().aliasesHad(field.name())))
                .collect(Collectors.toSet());
    }

    /** Whether the manual settles what a run does with it, and the run goes on. */
    boolean isSound(Collection<TrackedList> copied) {
        Set<TrackedColumn> certain = certain();
        boolean known =
                isPattern() || !remembered.isEmpty() || certain.stream().anyMatch(field -> isVisible(field, copied));
        return known
                && possible().stream()
                        .allMatch(field ->
                                certain.contains(field) || !field.list().has(field.name()));
    }

    void runBegins() {
        Set<TrackedColumn> certain = certain();
        pinned = !isPattern() && certain.size() == 1 ? certain : Set.of();
    }

    void runEnded() {
        pinned = Set.of();
    }

    /** To be called after an undisturbed run. */
    void remember(Collection<TrackedList> copied) {
        certain().stream().filter(field -> isVisible(field, copied)).forEach(remembered::add);
    }

    @Override
    public String toString() {
        return (ofLists ? "list '" : "'") + text + "'" + (scope.size() == 1 ? " of " + scope.get(0).table : "");
    }

    private boolean isPattern() {
        return text.contains("*");
    }

    private boolean isVisible(TrackedColumn field, Collection<TrackedList> copied) {
        TrackedList list = field.list();
        return ofLists
                || (copied.contains(list) && (list.has(field.name()) || list.sightings.containsKey(field.stem())));
    }

    private Stream<TrackedColumn> fields() {
        return scope.stream()
                .flatMap(list -> ofLists
                        ? Stream.of(TrackedColumn.whole(list))
                        : list.namesHad().stream().map(name -> new TrackedColumn(list, name)));
    }

    private boolean matches(Collection<String> aliases) {
        return aliases.stream().anyMatch(alias -> pattern.matcher(alias).matches());
    }
}
