/** The people whom rows point at: their sites' user lists, each list's own record, and {@code sp_users}. */
@NullMarked
package io.spsync.engine.people;

import org.jspecify.annotations.NullMarked;
