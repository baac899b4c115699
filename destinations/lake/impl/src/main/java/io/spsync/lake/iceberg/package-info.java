/** Apache Iceberg, through its Java library: tables found by their folder, or through a REST catalog. */
@NullMarked
package io.spsync.lake.iceberg;

import org.jspecify.annotations.NullMarked;
