/** Writes a Power BI project that reads the copy. */
@NullMarked
package io.spsync.app.powerbi;

import org.jspecify.annotations.NullMarked;
