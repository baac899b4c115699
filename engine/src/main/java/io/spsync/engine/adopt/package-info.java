/** Takes a copy over for a replication's new name, or for a list that replaces another. Internal to the module. */
@NullMarked
package io.spsync.engine.adopt;

import org.jspecify.annotations.NullMarked;
