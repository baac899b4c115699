package io.spsync.engine.schema;

import io.spsync.core.SyncException;
import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which of a list's columns the words of {@code mask_columns} name, and with which mask. */
final class MaskChoice {
    /** SharePoint's columns that SPSync can mask in the standard ones. */
    static final Map<String, String> STANDARD =
            Map.of("Author", StandardColumns.AUTHOR_ID, "Editor", StandardColumns.EDITOR_ID);

    /** The other standard columns, and the addresses of files. Runs depend on their stored values. */
    private static final Set<String> NEVER = Set.of(
            "ID", "FileLeafRef", "FileRef", BuiltIns.FOLDER, "Created", "Modified", "ContentType", "FileSizeDisplay");

    /** What each word has matched. */
    final Map<String, List<String>> matched = new TreeMap<>();

    private final Map<String, Mask> masks = new HashMap<>();
    private final Set<String> never = new HashSet<>(NEVER);

    MaskChoice(Map<String, Mask> words, List<SourceColumn> schema, Function<ExclusionWord, List<String>> matcher) {
        schema.stream()
                .filter(column -> column.role() == SourceColumn.Role.COVERED && !STANDARD.containsKey(column.name()))
                .forEach(column -> never.add(column.name()));
        words.forEach((text, mask) -> {
            ExclusionWord word = new ExclusionWord(text);
            List<String> names = matcher.apply(word);
            List<String> maskable =
                    names.stream().filter(name -> !never.contains(name)).toList();
            matched.put(text, word.isPattern() || !maskable.isEmpty() ? maskable : names);
            maskable.forEach(name -> masks.merge(
                    name,
                    mask,
                    (one, other) -> MaskTypes.strictest(Stream.of(one, other)).orElseThrow()));
        });
    }

    boolean isEmpty() {
        return masks.isEmpty();
    }

    Optional<Mask> of(String name) {
        return Optional.ofNullable(masks.get(name));
    }

    /** The column with the type that its masked values have. */
    SourceColumn asStored(SourceColumn column) {
        return of(column.name())
                        .filter(mask -> MaskTypes.retypes(mask, column.type().kind()))
                        .isPresent()
                ? column.withType(
                        new ColumnType(ColumnKind.SHORT_TEXT, column.type().multiple()))
                : column;
    }

    /** Whether the stored column is to be masked but cannot hold the results, so that its values must go. */
    boolean displaces(MappedColumn entry) {
        return of(entry.sourceName())
                .filter(mask -> !MaskTypes.holds(entry.type().kind(), mask))
                .isPresent();
    }

    /**
     * Fails for a word that names only a column which cannot be masked, and for a mask that does not suit its column.
     *
     * @param excluded tests an internal name
     */
    void requireSuitable(SelectedList selected, List<SourceColumn> wanted, Predicate<String> excluded) {
        matched.forEach((word, names) -> {
            if (names.stream().anyMatch(never::contains)) {
                throw SyncException.config(
                        "mask_columns names '" + word + "', but in " + selected.subject()
                                + " that is a standard column or a file's address, which cannot be masked.",
                        "Remove the word. Of the standard columns only Author and Editor take a mask, and most"
                                + " others can go in exclude_columns.");
            }
        });
        wanted.forEach(
                column -> requireSuitable(selected, column.name(), column.type().kind()));
        STANDARD.keySet().stream()
                .filter(excluded.negate())
                .sorted()
                .forEach(name -> requireSuitable(selected, name, ColumnKind.PERSON));
    }

    private void requireSuitable(SelectedList selected, String name, ColumnKind kind) {
        Mask mask = masks.get(name);
        if (mask != null && !MaskTypes.suits(mask, kind)) {
            throw SyncException.config(
                    "mask_columns gives " + name + " the mask " + mask.name().toLowerCase(Locale.ROOT)
                            + ", which does not suit that column's type in " + selected.subject() + ".",
                    "Use hash, which suits every type, or exclude the column. The mask last4 is for texts and numbers,"
                            + " and year and month are for dates.");
        }
    }
}
