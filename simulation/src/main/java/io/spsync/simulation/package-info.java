/** Seeded scenarios of edits, faults and crashes, after which the copy must equal a model of the tenant. */
@NullMarked
package io.spsync.simulation;

import org.jspecify.annotations.NullMarked;
