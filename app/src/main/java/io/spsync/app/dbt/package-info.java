/** Describes the copy to dbt. */
@NullMarked
package io.spsync.app.dbt;

import org.jspecify.annotations.NullMarked;
