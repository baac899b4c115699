package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies the config's words for columns to one list. A word goes on matching what it once matched, whatever is renamed. */
final class ColumnFilter {
    /** An item's id is its key, and a folder's name is in the path of everything under it. */
    private static final Set<String> ALWAYS_COPIED = Set.of("ID", "FileLeafRef");

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final ListSettings settings;
    private final Mapping before;
    private final List<SourceColumn> schema;
    private final Map<String, List<String>> chosen = new TreeMap<>();
    private final Map<String, List<String>> excluded = new TreeMap<>();
    private final Set<String> excludedNames = new HashSet<>();
    private final Map<String, String> derived = new HashMap<>();
    private final MaskChoice masks;
    private final Set<String> onceHeld;

    /** @param remembered what the words of exclusions and masks have matched in this list, by {@link MatchedWords} */
    ColumnFilter(
            ListSettings settings, Mapping before, List<SourceColumn> schema, Map<String, List<String>> remembered) {
        this(settings, before, schema, remembered, Set.of());
    }

    /** @param onceHeld the internal names of the columns that a hold has ever kept waiting */
    ColumnFilter(
            ListSettings settings,
            Mapping before,
            List<SourceColumn> schema,
            Map<String, List<String>> remembered,
            Set<String> onceHeld) {
        this.onceHeld = onceHeld;
        this.settings = settings;
        this.before = before;
        this.schema = schema;
        Stream.of(
                        settings.includeColumns(),
                        settings.addColumns(),
                        settings.renameColumns().keySet())
                .flatMap(Collection::stream)
                .forEach(word -> chosen.put(word, choose(word)));
        Function<ExclusionWord, List<String>> matcher =
                word -> match(word, remembered.getOrDefault(MatchedWords.normal(word.text()), List.of()));
        settings.excludeColumns().forEach(word -> excluded.put(word, matcher.apply(new ExclusionWord(word))));
        excluded.values().forEach(excludedNames::addAll);
        masks = new MaskChoice(settings.maskColumns(), schema, matcher);
        if (!excludedNames.isEmpty() || !masks.isEmpty()) {
            ColumnInputs inputs = new ColumnInputs(schema);
            schema.stream()
                    .filter(column -> !mayReveal(column.name()))
                    .forEach(column ->
                            derivation(column, inputs).ifPresent(reason -> derived.put(column.name(), reason)));
        }
    }

    /** Stands for a column whose definition cannot be read. */
    static SourceColumn byName(String name, String title) {
        return undefined(Uuids.of(name), name, title);
    }

    /** The same, for one whose id is known. */
    static SourceColumn undefined(UUID id, String name, String title) {
        return new SourceColumn(
                id,
                name,
                title,
                "",
                ColumnType.single(ColumnKind.TEXT),
                "",
                SourceColumn.Role.DATA,
                false,
                null,
                null,
                List.of(),
                NumberStyle.PLAIN);
    }

    /** What each word that chooses or renames a column has matched. */
    Map<String, List<String>> chosen() {
        return chosen;
    }

    /** What each word of {@code exclude_columns} has matched. */
    Map<String, List<String>> excluded() {
        return excluded;
    }

    /** The same for those and the words of {@code mask_columns}. */
    Map<String, List<String>> guarded() {
        Map<String, List<String>> all = new TreeMap<>(masks.matched);
        all.putAll(excluded);
        return all;
    }

    MaskChoice masks() {
        return masks;
    }

    /** Whether the clear values of a column must stay out of another that draws on it. */
    boolean hides(String name, String dependent) {
        return forbids(name)
                || (masks.of(name).isPresent() && masks.of(dependent).isEmpty());
    }

    /** Fails for a word written for this very list that matches nothing, since it may be a typo for what must stay out. */
    void requireMatches(SelectedList selected) {
        GuardedWords words = new GuardedWords(selected.own());
        for (String word : words.all()) {
            ExclusionWord exclusion = new ExclusionWord(word);
            if (!exclusion.isPattern()
                    && guarded().getOrDefault(word, List.of()).isEmpty()) {
                throw SyncException.config(
                        words.keyOf(word) + " names '" + word + "', which is no column of " + selected.subject() + ".",
                        exclusion.advice(ExclusionWord.spellings(schema)));
            }
        }
    }

    /** Fails for a word that names only a column which cannot be left out. */
    void requireExcludable(SelectedList selected) {
        excluded.forEach((word, names) -> {
            if (names.contains("ID")
                    || (names.contains("FileLeafRef") && selected.list().library())) {
                throw SyncException.config(
                        "exclude_columns names '" + word + "', but the copy of " + selected.subject()
                                + " cannot do without "
                                + (names.contains("ID") ? "its items' ids." : "the names of its files and folders."),
                        "Remove the word, or leave the whole list out with exclude_lists.");
            }
        });
    }

    /** Why the config leaves the column out, if it does. */
    Optional<String> exclusion(String name) {
        if (excludedNames.contains(name)) {
            return Optional.of("in exclude_columns");
        }
        return derivation(name)
                .or(() -> settings.includeColumns().isEmpty() || asksFor(name)
                        ? Optional.empty()
                        : Optional.of("not in include_columns"));
    }

    /** Why a column that no word excludes is left out all the same. */
    Optional<String> derivation(String name) {
        return Optional.ofNullable(excludedNames.contains(name) ? null : derived.get(name));
    }

    /** Whether its values must stay out by every path, and not merely out of its own column. */
    boolean forbids(String name) {
        return excludedNames.contains(name) || derived.containsKey(name);
    }

    boolean asksFor(String name) {
        return anyChooses(settings.addColumns(), name) || anyChooses(settings.includeColumns(), name);
    }

    /**
     * Whether {@code add_columns} lets it draw on what is excluded or masked. The name of a column that was held is
     * there to release it, so only its id says this much.
     */
    boolean mayReveal(String name) {
        return anyChooses(
                onceHeld.contains(name)
                        ? settings.addColumns().stream()
                                .filter(ID.asMatchPredicate())
                                .toList()
                        : settings.addColumns(),
                name);
    }

    /** How a message tells the user to allow that. */
    String wayToReveal(SourceColumn column) {
        return onceHeld.contains(column.name())
                ? "put its id, " + column.id() + ", in add_columns."
                : "name " + (column.lookup() == null ? "it" : "the lookup") + " in add_columns.";
    }

    Optional<String> rename(String name) {
        return settings.renameColumns().entrySet().stream()
                .filter(rename -> anyChooses(List.of(rename.getKey()), name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    List<String> unmatched() {
        return chosen.keySet().stream()
                .filter(word -> requireNonNull(chosen.get(word)).isEmpty())
                .toList();
    }

    /** A built-in column is meant only where none of the list's own has that name or title. */
    private List<String> choose(String word) {
        Set<String> names =
                find(word, (name, title, id) -> Stream.of(name, title, id).anyMatch(word::equalsIgnoreCase));
        Set<String> builtIn = schema.stream()
                .filter(column -> column.role() == SourceColumn.Role.BUILT_IN && !word.equalsIgnoreCase(column.name()))
                .map(SourceColumn::name)
                .collect(Collectors.toSet());
        if (!builtIn.containsAll(names)) {
            names.removeAll(builtIn);
        }
        return List.copyOf(names);
    }

    private List<String> match(ExclusionWord word, List<String> remembered) {
        Set<String> names = find(word.text(), word::matches);
        names.addAll(remembered);
        // Columns that only present the name of a file are not copied, and must not pass for one that a word could
        // mean.
        names.removeIf(name -> name.startsWith("LinkFilename"));
        if (word.isPattern() || !ALWAYS_COPIED.containsAll(names)) {
            names.removeAll(ALWAYS_COPIED);
        }
        return List.copyOf(names);
    }

    private interface Matcher {
        boolean matches(String name, String title, String id);
    }

    private Set<String> find(String word, Matcher matcher) {
        Set<String> names = new TreeSet<>(before.matched().getOrDefault(word, List.of()));
        schema.stream()
                .filter(column -> matcher.matches(
                        column.name(), column.title(), column.id().toString()))
                .forEach(column -> names.add(column.name()));
        before.columns().stream()
                .filter(column -> matcher.matches(
                        column.sourceName(), column.title(), column.id().toString()))
                .forEach(column -> names.add(column.sourceName()));
        return names;
    }

    private Optional<String> derivation(SourceColumn column, ColumnInputs inputs) {
        boolean clear = masks.of(column.name()).isEmpty();
        return inputs.revealedBy(column).stream()
                .map(SourceColumn::name)
                .filter(other -> excludedNames.contains(other)
                        || (clear && masks.of(other).isPresent()))
                .findFirst()
                .map(other -> "it would reveal " + other + ", which is "
                        + (excludedNames.contains(other) ? "excluded" : "masked"))
                .or(() -> inputs.isUntraceable(column) && (clear || !excludedNames.isEmpty())
                        ? Optional.of("its formula cannot be traced, and may use a column that is "
                                + (excludedNames.isEmpty() ? "masked" : "excluded"))
                        : Optional.empty());
    }

    private boolean anyChooses(List<String> words, String name) {
        return words.stream()
                .anyMatch(word -> chosen.getOrDefault(word, List.of()).contains(name));
    }
}
