/** What Elasticsearch, OpenSearch, Qdrant and Weaviate share: an endpoint, and rows as documents. */
@NullMarked
package io.spsync.search.documents;

import org.jspecify.annotations.NullMarked;
