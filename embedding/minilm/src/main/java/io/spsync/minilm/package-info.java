/** The embedding model all-MiniLM-L6-v2, run in the process. */
@NullMarked
package io.spsync.minilm;

import org.jspecify.annotations.NullMarked;
