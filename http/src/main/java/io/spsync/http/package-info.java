/** JSON over HTTP to one service, with deadlines, retries and secrets kept in. */
@NullMarked
package io.spsync.http;

import org.jspecify.annotations.NullMarked;
