/** The kinds that keep tables as Parquet files. */
@NullMarked
package io.spsync.lake;

import org.jspecify.annotations.NullMarked;
