/** The one JDBC writer, and what an engine must hand it. */
@NullMarked
package io.spsync.jdbc;

import org.jspecify.annotations.NullMarked;
