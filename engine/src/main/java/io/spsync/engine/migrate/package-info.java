/** Moves a copy to another destination, without reading SharePoint. Internal to the module. */
@NullMarked
package io.spsync.engine.migrate;

import org.jspecify.annotations.NullMarked;
