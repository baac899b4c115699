/** A destination on a cloud warehouse, where each statement costs seconds and money and commits alone. */
@NullMarked
package io.spsync.warehouse;

import org.jspecify.annotations.NullMarked;
