/** Azure AI Search: an index per table, with the state in an SQL destination beside it. */
@NullMarked
package io.spsync.search.azure;

import org.jspecify.annotations.NullMarked;
