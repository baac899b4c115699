package io.spsync.graph.items;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.Value;
import io.spsync.graph.http.ReplyLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The files have no names, so only Linux lets a process read its own again. */
@EnabledOnOs(OS.LINUX)
class TemporaryFilesTest {
    private static final String SECRET = "confidential ".repeat(100);

    @Test
    void aLookupTargetsTextsAreEncrypted() throws IOException {
        try (Spill<Integer> texts = new Spill<>()) {
            IntStream.range(0, 8000).forEach(id -> texts.put(id, SECRET + id));
            texts.put(-1, "");

            assertThat(openFiles().contains("confidential")).isFalse();
            assertThat(Stream.of(7, -1, -2).map(texts::get)).containsExactly(SECRET + 7, "", null);
        }
    }

    @Test
    void soAreALargePagesLongTexts() throws IOException {
        List<Value> values = List.of(new Value.Text(SECRET), new Value.Text("\uD83D" + SECRET));
        RawItem item = new RawItem(2);
        values.toArray(item.values);
        RawItem first = new RawItem(0);
        first.bytes = ReplyLimit.BYTES_IN_MEMORY + 1;
        try (LongTexts texts = new LongTexts()) {
            texts.admit(first);
            texts.admit(item);

            assertThat(openFiles().replace("\0", "").contains("confidential")).isFalse();
            texts.restore(item);
            assertThat(item.values).containsExactlyElementsOf(values);
        }
    }

    private static String openFiles() throws IOException {
        StringBuilder bytes = new StringBuilder();
        try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
            for (Path file : open.toList()) {
                try {
                    if (Files.readSymbolicLink(file).toString().matches(".*/spsync-\\d+\\.tmp.*")) {
                        bytes.append(new String(Files.readAllBytes(file), ISO_8859_1));
                    }
                } catch (NoSuchFileException ignored) {
                    // Another thread has closed it.
                }
            }
        }
        assertThat(bytes.length()).isGreaterThan(SECRET.length());
        return bytes.toString();
    }
}
