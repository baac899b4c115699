/**
 * Delta Lake, through Delta Kernel. Kernel's public API only appends, so removing a file and adding a column use its
 * internal classes.
 */
@NullMarked
package io.spsync.lake.delta;

import org.jspecify.annotations.NullMarked;
