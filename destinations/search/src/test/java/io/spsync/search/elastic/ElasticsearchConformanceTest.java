package io.spsync.search.elastic;

class ElasticsearchConformanceTest implements ElasticContract {
    @Override
    public RealEngine engine() {
        return RealEngine.ELASTICSEARCH;
    }
}
