/** Writes the live rows of a copy as an Excel workbook or a CSV file. */
@NullMarked
package io.spsync.app.spreadsheet;

import org.jspecify.annotations.NullMarked;
