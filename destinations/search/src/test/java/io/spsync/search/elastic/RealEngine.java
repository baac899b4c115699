package io.spsync.search.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.destination.Embedding;
import io.spsync.http.RestJson;
import io.spsync.search.Http;
import io.spsync.search.SearchFactory;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.store.StoreFixture;
import java.util.ArrayList;
import java.util.List;

/** The engines that run for the tests, each with the queries of its page in the manual. */
enum RealEngine {
    ELASTICSEARCH,
    OPENSEARCH;

    StoreFixture newStore() {
        return this == ELASTICSEARCH
                ? new SearchFixture(
                        new SearchFactory.Elasticsearch(), ElasticClient.of("elasticsearch", 25871, "ApiKey"))
                : new SearchFixture(new SearchFactory.OpenSearch(), ElasticClient.of("opensearch", 25873, "Bearer"));
    }

    /** The ids of the nearest items that are not deleted, the nearest first. */
    List<Integer> nearest(StoreFixture store, String table, Embedding question, int count) {
        String query = this == ELASTICSEARCH ? """
                {"knn": {"field": "sp_embedding", "query_vector": %s, "k": %s, "num_candidates": 100, "filter": %s}}""" : """
                {"query": {"knn": {"sp_embedding": {"vector": %s, "k": %s, "filter": %s}}}}""";
        String live = """
                {"bool": {"must_not": {"exists": {"field": "sp_deleted_at"}}}}""";
        return hits(store, table, query.formatted(question, count, live)).stream()
                .map(hit -> Integer.valueOf(hit.path("_id").asText()))
                .toList();
    }

    /** The item id of each document that someone in these groups may read. */
    List<Integer> permitted(StoreFixture store, String table, List<String> groups) {
        String query = """
                {"size": 1000, "sort": ["sp_item_id"], "query": {"bool": {
                  "filter": {"terms": {"permitted_groups": %s}},
                  "must_not": {"exists": {"field": "sp_deleted_at"}}}}}""";
        JsonNode terms = RestJson.MAPPER.valueToTree(groups);
        return hits(store, table, query.formatted(terms)).stream()
                .map(hit -> hit.at("/_source/sp_item_id").asInt())
                .toList();
    }

    static Http http(StoreFixture store) {
        return ((ElasticClient) ((SearchFixture) store).client()).http();
    }

    static String path(StoreFixture store, String table) {
        return "/" + ((SearchFixture) store).index(table);
    }

    static List<JsonNode> hits(StoreFixture store, String table, String query) {
        List<JsonNode> hits = new ArrayList<>();
        http(store)
                .send("POST", path(store, table) + "/_search", query)
                .at("/hits/hits")
                .forEach(hits::add);
        return hits;
    }
}
