/** Carries out {@code on_retype: replace}: once a forked column is filled, it takes over the plain name. */
@NullMarked
package io.spsync.engine.replace;

import org.jspecify.annotations.NullMarked;
