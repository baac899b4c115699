/** Reads items' versions, once for both the history and the logs. */
@NullMarked
package io.spsync.engine.features.versions;

import org.jspecify.annotations.NullMarked;
