/** Keeps the copy as Lance tables in a folder, which LanceDB opens as a database. */
@NullMarked
package io.spsync.lance;

import org.jspecify.annotations.NullMarked;
