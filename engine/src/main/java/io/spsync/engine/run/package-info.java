/** The commands over all of a replication's lists: run, dry run and describe. */
@NullMarked
package io.spsync.engine.run;

import org.jspecify.annotations.NullMarked;
