/** Plans a list's tables from its columns and settings, exclusions included. */
@NullMarked
package io.spsync.engine.schema;

import org.jspecify.annotations.NullMarked;
