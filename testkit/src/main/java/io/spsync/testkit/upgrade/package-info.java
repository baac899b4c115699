/** Goes on from what an earlier release stored, which is kept in the repository's {@code fixtures} folder. */
@NullMarked
package io.spsync.testkit.upgrade;

import org.jspecify.annotations.NullMarked;
