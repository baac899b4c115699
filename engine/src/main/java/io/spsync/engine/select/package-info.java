/** Finds the sites and lists that a config names, and gives each list its table. */
@NullMarked
package io.spsync.engine.select;

import org.jspecify.annotations.NullMarked;
