/** What gets a newcomer started: a first config and shell completion. */
@NullMarked
package io.spsync.app.init;

import org.jspecify.annotations.NullMarked;
