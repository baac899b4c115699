/** Keeps the entries of append-only columns, which are read from the items' versions. */
@NullMarked
package io.spsync.engine.features.logs;

import org.jspecify.annotations.NullMarked;
