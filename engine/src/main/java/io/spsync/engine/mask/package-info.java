/** What the masks make of values, and the key that hashes need. */
@NullMarked
package io.spsync.engine.mask;

import org.jspecify.annotations.NullMarked;
