/** Describes the lake kinds to the app. The add-on {@code spsync-lake} does their work. */
@NullMarked
package io.spsync.lakekinds;

import org.jspecify.annotations.NullMarked;
