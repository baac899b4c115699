package io.spsync.search.elastic;

class OpenSearchConformanceTest implements ElasticContract {
    @Override
    public RealEngine engine() {
        return RealEngine.OPENSEARCH;
    }
}
