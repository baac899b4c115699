/** Weaviate, in which a table is a collection and a row is an object. */
@NullMarked
package io.spsync.search.weaviate;

import org.jspecify.annotations.NullMarked;
