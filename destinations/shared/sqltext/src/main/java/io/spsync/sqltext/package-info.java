/** What every SQL kind shares, with or without JDBC: statements, views, connection strings and faults. */
@NullMarked
package io.spsync.sqltext;

import org.jspecify.annotations.NullMarked;
