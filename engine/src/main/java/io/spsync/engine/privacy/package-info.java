/** Purges deleted rows and erases people. Both work on the stored copy, so they reach lists that no run reads. */
@NullMarked
package io.spsync.engine.privacy;

import org.jspecify.annotations.NullMarked;
