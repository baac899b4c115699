package io.spsync.engine.features.embeddings;

import io.spsync.core.ErrorCode;
import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.StateStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a column that was taken out of {@code embedding.columns} from one whose name was mistyped there. */
final class MistypedColumns {
    private MistypedColumns() {}

    /**
     * The failure, when the config drops a column that the vectors hold and has a word that no list's column answers to.
     * Going ahead would erase the vectors, and pay to make them again without that column.
     *
     * @param before the stored vectors' columns, as far as they are still copied
     */
    static Optional<SyncException> find(
            Destination destination, SelectedList selected, EmbeddedText wanted, EmbeddedText before) {
        EmbeddingRule rule = selected.embedding();
        if (rule == null || wanted.sources().containsAll(before.sources())) {
            return Optional.empty();
        }
        List<String> known = Stream.concat(
                        StandardColumns.all().stream().map(Column::name),
                        new StateStore(destination)
                                .lists(selected.replication()).stream()
                                        .flatMap(list -> list.mapping().columns().stream())
                                        .flatMap(MistypedColumns::names))
                .toList();
        return rule.columns().stream()
                .filter(word ->
                        !wanted.matched.containsKey(word) && known.stream().noneMatch(word::equalsIgnoreCase))
                .findFirst()
                .map(word -> new SyncException(
                        ErrorCode.EMBEDDING,
                        "embedding.columns names '" + word
                                + "', which is no column of a copied list. The stored vectors are kept.",
                        Nearest.hint(word, known) + "Correct the name, or remove it."));
    }

    private static Stream<String> names(MappedColumn column) {
        return Stream.concat(
                Stream.of(column.sourceName(), column.title(), column.id().toString()), column.names().stream());
    }
}
