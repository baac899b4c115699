/** The providers of embeddings that a config can name. */
@NullMarked
package io.spsync.embedding;

import org.jspecify.annotations.NullMarked;
