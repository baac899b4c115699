/** Keeps who may read each item, and lets nobody read what has not been confirmed. */
@NullMarked
package io.spsync.engine.features.permissions;

import org.jspecify.annotations.NullMarked;
