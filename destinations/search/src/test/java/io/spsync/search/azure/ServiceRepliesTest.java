package io.spsync.search.azure;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.scanned;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.testkit.http.Answer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replies that the REST specification allows, and whose status alone would mislead. */
class ServiceRepliesTest {
    private final FakeService fake = new FakeService();
    private SearchFixture store;
    private Destination destination;

    @BeforeEach
    void start(@TempDir Path folder) {
        store = SearchFixture.on(fake, folder);
        destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
    }

    @AfterEach
    void stop() {
        store.close();
        assertThat(fake.injectedFaults.allHappened()).isTrue();
    }

    @Test
    void aPartialPageIsNeverTakenForAllTheDocuments() {
        fake.injectedFaults.answer(
                asked -> asked.path().endsWith("search.post.search"), Answer.of(206, "{\"value\": []}"));

        assertThat(scanned(destination, ITEMS)).isEqualTo(items(1, 2, "a"));
    }

    @Test
    void aFullServiceIsNamedAtOnceAndAThrottleIsWaitedFor() {
        refuseNextWrite("Storage quota has been exceeded for this service.");
        assertThat(failure(
                        ErrorCode.DESTINATION_REFUSED,
                        () -> commit(destination, Write.upsert(ITEMS, items(3, 3, "a")))))
                .hasMessageContainingAll("Storage quota", "higher tier");

        refuseNextWrite("You are sending too many requests. Please try again later.");
        commit(destination, Write.delete(ITEMS, keys(2, 2)));
        assertThat(scanned(destination, ITEMS)).isEqualTo(items(1, 1, "a"));
    }

    @Test
    void aFieldThatAUserMadeUnretrievableIsNamed() {
        ObjectNode definition = store.definition("items");
        definition.path("fields").forEach(field -> {
            if (field.path("name").asText().equals("title")) {
                ((ObjectNode) field).put("retrievable", false);
            }
        });
        store.define(definition);

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> scanned(destination, ITEMS)))
                .hasMessageContainingAll("field title", "Retrievable");
    }

    private void refuseNextWrite(String message) {
        fake.injectedFaults.answer(
                asked -> asked.path().endsWith("search.index"),
                Answer.of(429, "{\"error\": {\"code\": \"\", \"message\": \"" + message + "\"}}"));
    }
}
