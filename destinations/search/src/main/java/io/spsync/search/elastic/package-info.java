/** Elasticsearch and OpenSearch, which differ only in their mappings. */
@NullMarked
package io.spsync.search.elastic;

import org.jspecify.annotations.NullMarked;
