package io.spsync.search.azure;

import static java.util.Objects.requireNonNull;

import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;
import io.spsync.testkit.sync.SecurityTrimming;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** On the fake or, when the environment names one, on a real service that holds no index. */
class AzureSearchConformanceTest implements Conformance, IdsAsText, SecurityTrimming {
    @TempDir
    Path folder;

    @Override
    public List<Integer> visibleTo(StoreFixture store, String table, List<String> principals) {
        SearchFixture service = (SearchFixture) store;
        String filter = "permitted_groups/any(g: search.in(g, '" + String.join("|", principals) + "', '|'))";
        RestCall query = RestCall.of("POST", "/indexes/%s/docs/search.post.search", service.index(table))
                .json(RestJson.object().put("filter", filter).put("top", 100));
        return service.call(query)
                .path("value")
                .valueStream()
                .map(document -> document.path("sp_item_id").asInt())
                .toList();
    }

    @Override
    public StoreFixture newStore() {
        String url = System.getenv("SPSYNC_TEST_AZURE_AI_SEARCH");
        return url == null
                ? SearchFixture.on(new FakeService(), folder)
                : SearchFixture.real(
                        url,
                        requireNonNull(
                                System.getenv("SPSYNC_TEST_AZURE_AI_SEARCH_KEY"), "SPSYNC_TEST_AZURE_AI_SEARCH_KEY"),
                        folder);
    }
}
