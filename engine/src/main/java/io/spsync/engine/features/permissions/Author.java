package io.spsync.engine.features.permissions;

import io.spsync.core.source.Grant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The person who created an item, who may read it where other readers may not. */
record Author(String login, @Nullable String name) {
    private static final String PREFIX = "author:";

    /** Whether the grant is for an author alone already. */
    static boolean isLimited(Grant grant) {
        return grant.principal().startsWith(PREFIX);
    }

    /** The login in the identifier of a grant that is for an author alone. */
    static Optional<String> loginIn(String principal) {
        int end = principal.indexOf(':', PREFIX.length());
        return principal.startsWith(PREFIX) && end >= 0
                ? Optional.of(principal.substring(PREFIX.length(), end))
                : Optional.empty();
    }

    /**
     * The grant, for this person alone. Graph does not say who is in a group, so the identifier names both, and matches
     * only a user who is the author and has the grant.
     */
    Grant limit(Grant grant) {
        return new Grant(PREFIX + login + ":" + grant.principal(), name, grant.level(), login);
    }
}
