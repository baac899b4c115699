package io.spsync.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.search.documents.DocumentStore;
import io.spsync.search.documents.Documents;
import io.spsync.search.documents.SearchAddress;
import io.spsync.search.documents.SearchClient;
import io.spsync.search.elastic.ElasticDocuments;
import io.spsync.search.elastic.ElasticMapping;
import io.spsync.search.qdrant.QdrantCollections;
import io.spsync.search.qdrant.QdrantDocuments;
import io.spsync.search.weaviate.WeaviateClasses;
import io.spsync.search.weaviate.WeaviateDocuments;
import java.util.Base64;
import java.util.List;

/** The four kinds, which differ in their API and their limits. */
public abstract sealed class SearchFactory implements DestinationFactory {
    /** Leaves room for the dataset's name, and for the words that Weaviate adds to make a folder's name. */
    private static final int NAME_BYTES = 200;

    private final String kind;
    private final Capabilities capabilities;

    private SearchFactory(String kind, boolean anyScript, boolean exactDecimals, int maxDimensions) {
        this.kind = kind;
        this.capabilities = new Capabilities(
                new Capabilities.NameRules(NAME_BYTES, anyScript, Documents.MAX_COLUMNS),
                exactDecimals ? Capabilities.ValueRules.FULL : Capabilities.ValueRules.INEXACT_DECIMALS,
                new Capabilities.Commits(false, false, 5000, 8 << 20),
                Capabilities.Locking.LEASED,
                Capabilities.Reporting.NONE,
                new Capabilities.Search(Capabilities.Vectors.FIXED, maxDimensions, true),
                Capabilities.Upkeep.SEPARATE_LISTS);
    }

    abstract DocumentStore connect(DestinationSettings settings);

    @Override
    public String kind() {
        return kind;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.required(Option.CONNECTION, "The endpoint's URL.").asSecret(),
                Option.optional(SearchClient.API_KEY, "The API key, if the endpoint asks for one.")
                        .asSecret(),
                Option.optional(
                        Option.DATASET_NAME, "A prefix for the names of its indexes or collections. Default: none."),
                Option.optional(
                        SearchClient.ALLOW_HTTP,
                        "Set it to true for plain HTTP to another machine, on a network that you trust."));
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public String typeName(Column column) {
        return switch (column.use()) {
            case VALUE, LABEL, ID, LOCAL_TIME -> typeName(column.type());
            case STRINGS -> typeName(column.type()) + "[]";
            case VECTOR -> "vector";
        };
    }

    @Override
    public Destination open(DestinationSettings settings) {
        return connect(settings).open(capabilities, settings);
    }

    private static DocumentStore elastic(SearchClient endpoint, ElasticMapping mapping) {
        ElasticDocuments documents = new ElasticDocuments(endpoint, mapping);
        return new DocumentStore(endpoint, documents, documents);
    }

    /** The kind {@code elasticsearch}. */
    public static final class Elasticsearch extends SearchFactory {
        public Elasticsearch() {
            super("elasticsearch", true, true, 4096);
        }

        @Override
        public String typeName(DataType type) {
            return ElasticMapping.type(type);
        }

        @Override
        public String typeName(Column column) {
            return ElasticMapping.ELASTICSEARCH.type(column);
        }

        @Override
        public QueryNames queryNames(DestinationSettings settings) {
            return DocumentNames.elastic(settings);
        }

        @Override
        DocumentStore connect(DestinationSettings settings) {
            // The key is shown both as "id:key" and encoded.
            SearchClient endpoint = new SearchClient(
                    "Elasticsearch",
                    settings,
                    key -> key.contains(":")
                            ? SearchAddress.login(
                                    "Authorization",
                                    "ApiKey ",
                                    Base64.getEncoder().encodeToString(key.getBytes(UTF_8)))
                            : SearchAddress.login("Authorization", "ApiKey ", key));
            return elastic(endpoint, ElasticMapping.ELASTICSEARCH);
        }
    }

    /** The kind {@code opensearch}. */
    public static final class OpenSearch extends SearchFactory {
        public OpenSearch() {
            super("opensearch", true, true, 16_000);
        }

        @Override
        public String typeName(DataType type) {
            return ElasticMapping.type(type);
        }

        @Override
        public String typeName(Column column) {
            return ElasticMapping.OPENSEARCH.type(column);
        }

        @Override
        public QueryNames queryNames(DestinationSettings settings) {
            return DocumentNames.elastic(settings);
        }

        @Override
        DocumentStore connect(DestinationSettings settings) {
            return elastic(new SearchClient("OpenSearch", settings, SearchAddress::bearer), ElasticMapping.OPENSEARCH);
        }
    }

    /** The kind {@code qdrant}. */
    public static final class Qdrant extends SearchFactory {
        public Qdrant() {
            super("qdrant", true, false, 65_536);
        }

        @Override
        public String typeName(DataType type) {
            return QdrantCollections.type(type);
        }

        @Override
        public QueryNames queryNames(DestinationSettings settings) {
            return DocumentNames.qdrant(settings);
        }

        @Override
        DocumentStore connect(DestinationSettings settings) {
            SearchClient endpoint =
                    new SearchClient("Qdrant", settings, key -> SearchAddress.login("api-key", "", key));
            QdrantCollections collections = new QdrantCollections(endpoint);
            return new DocumentStore(endpoint, collections, new QdrantDocuments(endpoint, collections));
        }
    }

    /** The kind {@code weaviate}. */
    public static final class Weaviate extends SearchFactory {
        public Weaviate() {
            super("weaviate", false, false, 65_535);
        }

        @Override
        public String typeName(DataType type) {
            return WeaviateClasses.type(type);
        }

        @Override
        public QueryNames queryNames(DestinationSettings settings) {
            return DocumentNames.weaviate(settings);
        }

        @Override
        DocumentStore connect(DestinationSettings settings) {
            SearchClient endpoint = new SearchClient("Weaviate", settings, SearchAddress::bearer);
            WeaviateClasses classes = new WeaviateClasses(endpoint);
            return new DocumentStore(endpoint, classes, new WeaviateDocuments(endpoint, classes, settings.time()));
        }
    }
}
