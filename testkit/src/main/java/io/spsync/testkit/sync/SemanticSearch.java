package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Embedding;
import io.spsync.core.embedding.Embedder;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * The proof that a question in plain words finds its item: the sample company, a real model and a real engine's own
 * nearest-neighbour query. The model is the add-on spsync-minilm; packaging/addon/pom.xml says how tests may use it.
 */
public interface SemanticSearch extends UsesRig {
    Embedder newEmbedder();

    /** The item ids of the table's nearest rows, the nearest first, by the query that the kind's page gives. */
    List<Integer> nearest(StoreFixture store, String table, Embedding question, int count);

    @Test
    default void aQuestionFindsItsItemAndASecondRunEmbedsOnlyTheEditedOne(Rig rig) {
        SampleCompany company = rig.useSampleCompany();
        SpList projects = company.sales().list("Projects");
        List<String> embedded = new ArrayList<>();
        try (Embedder model = newEmbedder()) {
            Function<String, List<String>> ask = question ->
                    nearest(
                                    rig.store(),
                                    "sales_projects",
                                    model.embed(List.of(question)).get(0).vector(),
                                    3)
                            .stream()
                            .map(id -> projects.find(id)
                                    .map(item -> item.text("Title"))
                                    .orElse("a deleted item"))
                            .toList();
            rig.embedWith(recording(model, embedded))
                    .use(Config.of(company.sales())
                            .list("Projects")
                            .embedding("local", "Title", "Summary")
                            .replication())
                    .run();
            assertThat(embedded).hasSize(60);
            assertThat(ask.apply("Who is checking how much electricity Woodgrove uses?"))
                    .startsWith("Woodgrove Bank energy audit");

            embedded.clear();
            String title = projects.item(7).text("Title");
            projects.edit(7, Values.of().text("Summary", "<p>Put <b>beehives</b> on the roof and harvest honey.</p>"));
            projects.edit(8, Values.of().number("Budget", 1));
            rig.run();
            assertThat(embedded).containsExactly(title + "\nPut beehives on the roof and harvest honey.");
            assertThat(ask.apply("Which project keeps bees?")).startsWith(title);

            projects.delete(7);
            rig.run();
            assertThat(ask.apply("Which project keeps bees?")).hasSize(3).doesNotContain("a deleted item");
            rig.assertVerifies();
        }
    }

    /** It leaves the model open from one run to the next. */
    private static Embedder recording(Embedder model, List<String> embedded) {
        return new Embedder() {
            @Override
            public int dimensions() {
                return model.dimensions();
            }

            @Override
            public List<Embedded> embed(List<String> texts) {
                List<Embedded> answers = model.embed(texts);
                embedded.addAll(texts.subList(0, answers.size()));
                return answers;
            }

            @Override
            public void close() {}
        };
    }
}
