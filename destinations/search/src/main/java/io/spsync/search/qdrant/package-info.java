/** Qdrant, in which a table is a collection and a row is a point. */
@NullMarked
package io.spsync.search.qdrant;

import org.jspecify.annotations.NullMarked;
