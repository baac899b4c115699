package io.spsync.app.notify;

import io.spsync.app.health.ListHealth;
import io.spsync.core.ErrorCode;
import io.spsync.engine.ListName;
import org.jspecify.annotations.Nullable;

/**
 * What has been said of a list. This is the stored form.
 *
 * @param failing the code of the failure
 * @param since of {@link ListHealth}, in epoch milliseconds; 0 while all is well, so that a good run changes nothing
 */
public record SentNotice(ListName list, @Nullable ErrorCode failing, boolean stale, long since) {
    static SentNotice nothing(ListName list) {
        return new SentNotice(list, null, false, 0);
    }

    boolean isTrouble() {
        return failing != null || stale;
    }
}
