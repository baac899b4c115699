/** Works out what of a copy may be reported from, by its catalog, its state and the config. */
@NullMarked
package io.spsync.engine.model;

import org.jspecify.annotations.NullMarked;
