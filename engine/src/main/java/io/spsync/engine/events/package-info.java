/** Records in {@code sp_sync_events} what happened to the copy, and reads it back. */
@NullMarked
package io.spsync.engine.events;

import org.jspecify.annotations.NullMarked;
