/** Describes the kind {@code lancedb}. Its work is done in the add-on spsync-lance. */
@NullMarked
package io.spsync.lancedb;

import org.jspecify.annotations.NullMarked;
