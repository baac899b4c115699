/** Finds and corrects what the change feed does not report, and removes what must go. Internal to the module. */
@NullMarked
package io.spsync.engine.repair;

import org.jspecify.annotations.NullMarked;
