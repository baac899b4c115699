package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows an excluded or masked column by its title once it has been made again. SharePoint gives it a new id, and may
 * give it another internal name, such as {@code Salary0}.
 *
 * @param list the list's scope in the words
 * @param table that of its combined table, if it is in one
 * @param members the lists of that table
 */
record RemadeColumns(
        MatchedWords words,
        String list,
        @Nullable String table,
        TableMembers members,
        Mapping before,
        List<SourceColumn> schema) {

    /** Notes the internal names that each word has matched, and the titles of those columns. */
    void remember(Map<String, List<String>> matched) {
        words.add(list, matched);
        matched.forEach((word, names) -> titlesOf(names).forEach(title -> words.addTitle(list, word, title)));
        if (table != null) {
            words.add(table, matched);
            matched.forEach((word, names) -> schema.stream()
                    .filter(column -> names.contains(column.name()) && isMeant(table, word, column))
                    .forEach(column -> {
                        words.addTitle(table, word, column.title());
                        // Its id is kept as one more title, so that it is still known once it is retitled.
                        words.addTitle(list, word, column.id().toString());
                    }));
        }
    }

    /** Adds to each word's matches the columns that have taken over the title of one. */
    Map<String, List<String>> addedTo(Map<String, List<String>> matched) {
        Map<String, List<String>> successors = new TreeMap<>();
        matched.forEach((word, names) -> successors.put(word, successors(word, names)));
        return MatchedWords.merged(matched, successors);
    }

    private List<String> successors(String word, List<String> names) {
        List<String> present = titlesOf(names).toList();
        // A name such as field_3 may mean something else in each site, so other sites count only where it is missing.
        Predicate<String> guarded = table != null && present.isEmpty()
                ? words.titles(list, word).or(words.titles(table, word))
                : words.titles(list, word);
        // The states of earlier releases have titles only in the mapping.
        List<String> stored = before.columns().stream()
                .filter(entry -> names.contains(entry.sourceName()))
                .map(MappedColumn::title)
                .toList();
        return schema.stream()
                .filter(column -> column.role() == SourceColumn.Role.DATA && !present.contains(column.title()))
                .filter(column -> guarded.test(column.title()) || stored.contains(column.title()))
                .filter(column -> !wasCopiedUnderItsTitle(column))
                .map(SourceColumn::name)
                .toList();
    }

    /** Then it stood beside the guarded column of that title, and is another one. */
    private boolean wasCopiedUnderItsTitle(SourceColumn column) {
        String title = Texts.clean(column.title());
        return members.hasCopied(column.name(), title)
                || before.columns().stream()
                        .anyMatch(entry ->
                                entry.id().equals(column.id()) && entry.title().equals(title));
    }

    /** False for a column that only shares its internal name with another site's, and so lends the table no title. */
    private boolean isMeant(String combined, String word, SourceColumn column) {
        String id = column.id().toString();
        return new ExclusionWord(word).matches(column.name(), column.title(), id)
                || words.titles(combined, word).test(column.title())
                || words.titles(list, word).test(id);
    }

    private Stream<String> titlesOf(List<String> names) {
        return schema.stream().filter(column -> names.contains(column.name())).map(SourceColumn::title);
    }
}
