/** How lists, runs and replications stand, for the health endpoint, the notifier and the desktop app. */
@NullMarked
package io.spsync.app.health;

import org.jspecify.annotations.NullMarked;
