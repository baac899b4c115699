/** Serves the copy to agents over the Model Context Protocol. */
@NullMarked
package io.spsync.app.mcp;

import org.jspecify.annotations.NullMarked;
