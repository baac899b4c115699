/** Keeps a vector of each item's chosen text. It works from the stored rows, so it costs no Graph quota. */
@NullMarked
package io.spsync.engine.features.embeddings;

import org.jspecify.annotations.NullMarked;
