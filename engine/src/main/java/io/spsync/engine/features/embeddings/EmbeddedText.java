package io.spsync.engine.features.embeddings;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.EmbeddingState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a list's stored columns make up the text to embed. It has none when the config asks for none of them. */
final class EmbeddedText {
    /**
     * The text columns of one SharePoint column.
     *
     * @param source its internal name
     * @param table the key and those columns, of the list's table or a child table
     */
    record TextSource(String source, Table table, boolean html) {}

    final List<TextSource> parts = new ArrayList<>();
    final Map<String, String> matched = new TreeMap<>();
    final List<String> warnings = new ArrayList<>();

    EmbeddedText(@Nullable EmbeddingRule rule, Layout layout, EmbeddingState before) {
        for (String word : rule == null ? List.<String>of() : rule.columns()) {
            List<TextSource> found = find(word, layout);
            if (found.isEmpty() && before.matched().containsKey(word)) {
                found = find(requireNonNull(before.matched().get(word)), layout);
            }
            found.stream().findFirst().ifPresent(part -> add(word, part));
        }
    }

    /** That of the stored vectors, less the columns that are no longer copied. */
    static EmbeddedText stored(Layout layout, EmbeddingState state) {
        EmbeddedText recipe = new EmbeddedText(new EmbeddingRule(state.model(), state.sources()), layout, state);
        recipe.matched.clear();
        recipe.matched.putAll(state.matched());
        return recipe;
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    List<String> sources() {
        return parts.stream().map(TextSource::source).toList();
    }

    /** Whether stored vectors may hold text that is no longer wanted in them. */
    boolean drops(EmbeddingState before) {
        return !sources().containsAll(before.sources());
    }

    /** Whether a write of these columns can change an item's text. To a child table, any write can. */
    boolean reads(Table written) {
        return parts.stream()
                .map(TextSource::table)
                .filter(source -> source.name().equals(written.name()))
                .anyMatch(source -> !source.key().equals(List.of(ItemTable.ID))
                        || written.nonKey().stream().anyMatch(source.columns()::contains));
    }

    String digest() {
        return isEmpty()
                ? ""
                : Uuids.of(parts.stream()
                                .map(part -> part.table().name() + part.table().columnNames() + part.html())
                                .collect(Collectors.joining()))
                        .toString();
    }

    private void add(String word, TextSource part) {
        matched.put(word, part.source());
        if (part.table().nonKey().isEmpty()) {
            warnings.add("The column '" + word + "' in embedding.columns holds no text here, so it is not embedded.");
        } else if (!parts.contains(part)) {
            parts.add(part);
        }
    }

    /** An internal name comes before another column's title. */
    private static List<TextSource> find(String word, Layout layout) {
        List<TextSource> found = new ArrayList<>();
        for (Layout.Field field : layout.fields()) {
            SourceColumn source = field.source();
            boolean internal = word.equalsIgnoreCase(source.name());
            if (internal || names(field).anyMatch(word::equalsIgnoreCase)) {
                Table table = field.child() == null ? layout.main() : field.child();
                found.add(
                        internal ? 0 : found.size(),
                        new TextSource(
                                source.name(),
                                texts(
                                        table,
                                        field.masking() == null && (source.lookup() == null || source.hasLookupText())
                                                ? field.columns().stream()
                                                        .limit(field.mapped().hasReportColumn() ? 1 : Long.MAX_VALUE)
                                                : Stream.<Column>empty()),
                                source.richText()));
            }
        }
        StandardColumns.all().stream()
                .filter(column -> column.name().equalsIgnoreCase(word)
                        && layout.main().columns().contains(column))
                .forEach(column ->
                        found.add(new TextSource(column.name(), texts(layout.main(), Stream.of(column)), false)));
        return found;
    }

    private static Stream<String> names(Layout.Field field) {
        return Stream.concat(
                Stream.of(field.source().title(), field.source().id().toString()),
                field.child() == null
                        ? field.columns().stream().map(Column::name)
                        : Stream.of(field.child().name()));
    }

    private static Table texts(Table table, Stream<Column> columns) {
        return table.select(
                columns.filter(column -> column.type() == DataType.TEXT || column.type() == DataType.SHORT_TEXT)
                        .map(Column::name)
                        .toList());
    }
}
