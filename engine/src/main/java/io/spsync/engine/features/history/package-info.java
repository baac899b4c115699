/** Keeps the versions of each item. */
@NullMarked
package io.spsync.engine.features.history;

import org.jspecify.annotations.NullMarked;
