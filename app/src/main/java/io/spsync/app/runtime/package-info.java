/** Opens a replication, for the commands, the desktop app and any other front end. */
@NullMarked
package io.spsync.app.runtime;

import org.jspecify.annotations.NullMarked;
