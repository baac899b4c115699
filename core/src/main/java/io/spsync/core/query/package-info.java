/** Running SQL that someone else wrote on a part of the copy. */
@NullMarked
package io.spsync.core.query;

import org.jspecify.annotations.NullMarked;
