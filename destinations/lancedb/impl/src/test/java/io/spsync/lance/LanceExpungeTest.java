package io.spsync.lance;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.Remnants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LanceExpungeTest {
    @TempDir
    Path scratch;

    @Test
    void earlierVersionsAndHiddenRowsGo() throws IOException {
        try (LanceFixture store = new LanceFixture(scratch)) {
            Destination destination = openWith(store, ITEMS);
            commit(
                    destination,
                    Write.upsert(
                            ITEMS,
                            Stream.concat(items(1, 1, "confidential").stream(), items(2, 50, "plain").stream())
                                    .toList()));
            commit(destination, Write.delete(ITEMS, keys(1, 1)));
            assertThat(Remnants.of("confidential", scratch)).isNotEmpty();

            destination.expunge(List.of("items", "absent"));
            assertThat(Remnants.of("confidential", scratch)).isEmpty();
            assertThat(stored(store, ITEMS)).isEqualTo(items(2, 50, "plain"));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store.folder())))
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void aTaggedVersionStaysAndIsNamed() {
        try (LanceFixture store = new LanceFixture(scratch)) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
            store.with("items", table -> {
                table.tags().create("audit", table.version());
                return true;
            });
            commit(destination, Write.upsert(ITEMS, items(1, 1, "b")));
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.expunge(List.of("items"))))
                    .hasMessageContaining("A tag keeps an earlier version of items");
        }
    }
}
