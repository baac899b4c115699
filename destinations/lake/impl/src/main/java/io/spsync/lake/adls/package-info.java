/** The kind {@code adls}: rows are kept in key-ranged working files, and published as one Parquet file per table. */
@NullMarked
package io.spsync.lake.adls;

import org.jspecify.annotations.NullMarked;
