package io.spsync.minilm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.spsync.core.embedding.Embedder.Embedded;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MiniLmTest {
    @AutoClose
    private static final MiniLm MODEL = new MiniLm();

    /** The figures are those of the sentence-transformers manual, for the model before it was quantized. */
    @Test
    void similaritiesAreCloseToThePublishedOnes() {
        String weather = "The weather is lovely today.";

        assertThat(MODEL.dimensions()).isEqualTo(384);
        assertThat(cosine(weather, "It's so sunny outside!")).isCloseTo(0.666, within(0.03));
        assertThat(cosine(weather, "He drove to the stadium.")).isCloseTo(0.105, within(0.03));
    }

    @Test
    void aTextPastTheLimitIsCutAndSaysSo() {
        List<Embedded> answers =
                MODEL.embed(List.of("dog ".repeat(254), "dog ".repeat(254) + "cat", "dog ".repeat(500_000)));

        assertThat(answers).extracting(Embedded::cut).containsExactly(false, true, true);
        assertThat(answers)
                .extracting(Embedded::vector)
                .containsOnly(answers.get(0).vector());
    }

    @Test
    void aTextWithoutAnyKnownWordStillHasAVector() {
        assertThat(MODEL.embed(List.of("\u200B", "a" + "😀".repeat(9000), "名前")))
                .hasSize(3)
                .allMatch(answer -> answer.vector().dimensions() == 384);
    }

    private static double cosine(String one, String other) {
        List<Embedded> both = MODEL.embed(List.of(one, other));
        float[] a = both.get(0).vector().toArray();
        float[] b = both.get(1).vector().toArray();
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
