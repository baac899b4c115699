package io.spsync.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Row;
import io.spsync.http.RestJson;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextRowsTest {
    /** A generator writes long text in segments, so some pairs must straddle each kind of boundary. */
    @ParameterizedTest
    @ValueSource(strings = {"", "a", "é", "名前です", "abc"})
    void charactersBeyondTheBasicPlaneAreNeverEscaped(String start) {
        String text = start + "😀𠮷".repeat(20_000);
        String object = "{\"c0\":\"" + text + "\"}";

        TextRows rows = new TextRows(1, Stream.of(Row.of(text)));

        assertThat(new String(rows.lines(), UTF_8)).isEqualTo(object + "\n");
        assertThat(rows.array()).isEqualTo("[" + object + "]");
        assertThat(new String(RestJson.bytes(RestJson.object().put("c0", text)), UTF_8))
                .isEqualTo(object);
    }
}
