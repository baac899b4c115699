/** Keyed tables as Parquet files that each hold a range of keys, under any format that can list and swap files. */
@NullMarked
package io.spsync.lake.table;

import org.jspecify.annotations.NullMarked;
