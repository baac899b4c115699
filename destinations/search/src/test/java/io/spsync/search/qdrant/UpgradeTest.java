package io.spsync.search.qdrant;

import io.spsync.search.SearchFactory;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.upgrade.Replay;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    @Test
    void goesOnFromQdrantCollectionsOfFormatOne() throws IOException, InterruptedException {
        QdrantClient client = QdrantClient.faked(new InjectedFaults());
        try (SearchFixture store = new SearchFixture(new SearchFactory.Qdrant(), client)) {
            Replay.send("qdrant.jsonl.gz", client.url(), store.index("").replaceFirst("_$", ""));

            Upgrade.check(store);
        }
    }
}
