package io.spsync.app.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.query.QueryLimits;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.StoredVectors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tool that finds items by meaning.
 *
 * @param model the embedder's, as in {@link EmbeddingRule#model}
 */
record SearchTool(CopyAccess access, String model, Supplier<Embedder> embedder, QueryLimits limits) {
    private static final int USUAL_HITS = 10;
    private static final int MOST_HITS = 50;
    private static final int TEXT_CHARACTERS = 300;
    private static final int WARNINGS_SHOWN = 20;

    /** @param vectors those of its lists that may be searched, by source id */
    private record Searched(ModelTable table, Map<Integer, StoredVectors> vectors) {
        StoredVectors any() {
            return vectors.values().iterator().next();
        }

        @Nullable
        StoredVectors of(Row key) {
            return table.isCombined() ? vectors.get(key.require(0, Long.class).intValue()) : any();
        }
    }

    private record Hit(Searched in, Row key, double similarity) {}

    record Question(
            String text, @Nullable String table, @Nullable Integer limit) {}

    record Answer(@JsonInclude List<Item> items, List<String> warnings) {}

    /** @param key and {@code values} are by the names of columns */
    record Item(
            String table,
            String site,
            String url,
            double similarity,
            Map<String, Long> key,
            Map<String, String> values) {}

    AgentTool<Question> tool() {
        return new AgentTool<>(
                "search",
                "Finds the live items whose text is nearest in meaning to a question, best first, with their addresses"
                        + " in SharePoint. It gives the nearest ones even if none is relevant, and cannot count.",
                Map.of(
                        "text", AgentTool.text("The question, or what to look for.", 4000),
                        "table", AgentTool.text("Search only this table.", 255),
                        "limit", AgentTool.count(USUAL_HITS, MOST_HITS)),
                List.of("text"),
                Question.class,
                asked -> access.read((open, shown) -> search(open, shown, asked)));
    }

    private Answer search(OpenCopy open, AgentCopy shown, Question asked) {
        String only = asked.table();
        int limit = requireNonNullElse(asked.limit(), USUAL_HITS);
        if (asked.text().isBlank()) {
            throw SyncException.config("The text is blank.", "Say what to look for.");
        }
        Set<String> warnings = new LinkedHashSet<>();
        List<Searched> tables =
                searched(open, shown, only == null ? null : shown.table(only).listTable(), warnings);
        if (tables.isEmpty()) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND,
                    warnings.stream()
                            .findFirst()
                            .orElse((only == null ? "No table" : "No list in " + only) + " has embeddings."),
                    "A run makes them of the columns in embedding.columns.");
        }
        Embedding question = embedder.get().embed(List.of(asked.text())).get(0).vector();
        List<Hit> hits = new ArrayList<>();
        for (Searched table : tables) {
            if (table.any().column().dimensions() == question.dimensions()) {
                hits.addAll(nearest(open.destination(), table, question, limit));
            } else {
                warnings.add(otherModel(table.table()));
            }
        }
        return new Answer(
                hits.stream()
                        .sorted(Comparator.comparingDouble(Hit::similarity).reversed())
                        .limit(limit)
                        .flatMap(hit -> item(open.destination(), hit))
                        .toList(),
                warnings.stream().limit(WARNINGS_SHOWN).toList());
    }

    private List<Searched> searched(OpenCopy open, AgentCopy shown, @Nullable String only, Set<String> warnings) {
        Map<Integer, StoredVectors> stored = open.stored().vectors().stream()
                .collect(Collectors.toMap(vectors -> vectors.list().sourceId(), vectors -> vectors));
        List<Searched> tables = new ArrayList<>();
        for (ModelTable table : shown.model().tables()) {
            if (table.role() != ModelTable.Role.ITEMS || (only != null && !only.equals(table.name()))) {
                continue;
            }
            Map<Integer, StoredVectors> usable = new HashMap<>();
            for (CatalogList list : table.lists()) {
                StoredVectors vectors = stored.get(list.sourceId());
                if (vectors == null || table.hiddenSources().contains(list.sourceId())) {
                    continue;
                }
                if (!vectors.model().equals(model)) {
                    warnings.add(otherModel(table));
                } else if (!Collections.disjoint(vectors.sources(), shown.withheldIn(table))) {
                    warnings.add(table.name()
                            + " is not searched, as its embeddings hold the text of a list that is not shown.");
                } else {
                    usable.put(list.sourceId(), vectors);
                    if (!vectors.complete()) {
                        warnings.add(
                                "Some items of " + table.name() + " wait for their embeddings, and may be missed.");
                    }
                }
            }
            if (!usable.isEmpty()) {
                tables.add(new Searched(table, usable));
            }
        }
        return tables;
    }

    private static String otherModel(ModelTable table) {
        return "Embeddings in " + table.name() + " are not searched, as another model made them.";
    }

    private List<Hit> nearest(Destination destination, Searched in, Embedding question, int limit) {
        List<Column> columns = new ArrayList<>(
                in.table().shape().select(List.of(ModelTable.DELETED_AT)).columns());
        columns.add(in.any().column());
        int keySize = in.table().key().size();
        PriorityQueue<Hit> best = new PriorityQueue<>(Comparator.comparingDouble(Hit::similarity));
        float[] asked = question.toArray();
        Instant end = access.host().time().now().plus(limits.time());
        destination.scan(new Table(in.table().name(), columns, keySize), row -> {
            if (access.host().time().now().isAfter(end)) {
                throw SyncException.refused(
                        "The search of " + in.table().name() + " was stopped at the time limit of "
                                + limits.time().toSeconds() + " s.",
                        "Name another table, or have the operator raise --timeout.");
            }
            Embedding vector = row.get(keySize + 1, Embedding.class);
            if (vector != null && row.get(keySize) == null && in.of(row) != null) {
                best.add(new Hit(in, row.prefix(keySize), cosine(asked, vector.toArray())));
                if (best.size() > limit) {
                    best.remove();
                }
            }
        });
        return List.copyOf(best);
    }

    /** Both are of length 1. */
    private static double cosine(float[] one, float[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    /** With its title and the texts that were embedded. There is none if it has just been removed. */
    private static Stream<Item> item(Destination destination, Hit hit) {
        ModelTable table = hit.in().table();
        StoredVectors vectors = requireNonNull(hit.in().of(hit.key()));
        List<String> texts = table.columns().stream()
                .filter(column -> column.type() == DataType.TEXT || column.type() == DataType.SHORT_TEXT)
                .filter(column ->
                        !column.frozenSources().contains(vectors.list().sourceId()))
                .filter(column -> vectors.sources().contains(column.origin().internalName())
                        || column.origin().internalName().equals("Title")
                        || column.name().equals("file_name"))
                .map(ModelColumn::name)
                .toList();
        Table shape = table.shape().select(texts);
        long id = hit.key().require(shape.keySize() - 1, Long.class);
        return destination.read(shape, List.of(hit.key())).stream().map(row -> {
            Map<String, Long> key = new LinkedHashMap<>();
            Map<String, String> values = new LinkedHashMap<>();
            for (int i = 0; i < row.size(); i++) {
                String name = shape.columns().get(i).name();
                if (i < shape.keySize()) {
                    key.put(name, row.require(i, Long.class));
                } else if (row.get(i) instanceof String text) {
                    values.put(name, excerpt(text));
                }
            }
            return new Item(
                    table.name(),
                    vectors.list().siteTitle(),
                    vectors.itemUrlPrefix() + id,
                    Math.round(hit.similarity() * 1000) / 1000.0,
                    key,
                    values);
        });
    }

    private static String excerpt(String text) {
        return text.codePointCount(0, text.length()) <= TEXT_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, TEXT_CHARACTERS)) + "…";
    }
}
