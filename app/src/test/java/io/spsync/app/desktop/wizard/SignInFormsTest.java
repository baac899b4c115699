package io.spsync.app.desktop.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.config.ConfigSchema;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A destination's form is drawn from the options that its parser reads, so only the sign-in forms can drift. */
class SignInFormsTest {
    @Test
    void theFormsOfferEveryMethodAndKeyOfAuthAndNoKeyThatTheParserLacks() throws IOException {
        JsonNode top = new ObjectMapper().readTree(ConfigSchema.json()).path("properties");
        JsonNode auth = top.at("/auth/properties");
        List<Method> methods = Stream.of(Method.values())
                .filter(method -> method != Method.SAMPLE)
                .toList();
        assertThat(auth.at("/method/anyOf/0/enum"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(
                        methods.stream().map(Method::kind).toList());

        Set<String> offered = new HashSet<>(Set.of("method"));
        methods.forEach(method -> method.form().fields().forEach(field -> offered.add(field.key())));
        offered.removeIf(top::has);
        assertThat(auth.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(offered);
    }
}
