/** Files in a folder, on S3 or on Azure storage, with the state and locks kept among them. */
@NullMarked
package io.spsync.lake.storage;

import org.jspecify.annotations.NullMarked;
