package io.spsync.graph.permissions;

import io.spsync.core.source.Grant.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the roles of a permission allow: Graph's own three, and SharePoint's permission levels under {@code sp.}. */
final class Roles {
    private static final Map<String, Level> LEVELS = Map.ofEntries(
            Map.entry("owner", Level.OWNER),
            Map.entry("sp.owner", Level.OWNER),
            Map.entry("sp.full control", Level.OWNER),
            Map.entry("write", Level.WRITE),
            Map.entry("sp.write", Level.WRITE),
            Map.entry("sp.member", Level.WRITE),
            Map.entry("sp.manage hierarchy", Level.WRITE),
            Map.entry("sp.design", Level.WRITE),
            Map.entry("sp.approve", Level.WRITE),
            Map.entry("sp.edit", Level.WRITE),
            Map.entry("sp.contribute", Level.WRITE),
            Map.entry("read", Level.READ),
            Map.entry("sp.read", Level.READ),
            Map.entry("sp.view only", Level.READ),
            Map.entry("sp.restricted view", Level.READ));

    /** These only let someone pass through to an item further down. */
    private static final Set<String> NO_ACCESS = Set.of("sp.limited access", "sp.web-only limited access");

    private Roles() {}

    /** Empty when none of them lets its holder read the item. */
    static Optional<Level> highest(List<String> roles) {
        return roles.stream()
                .flatMap(role -> Stream.ofNullable(LEVELS.get(key(role))))
                .max(Comparator.naturalOrder());
    }

    static boolean isUnknown(String role) {
        return !LEVELS.containsKey(key(role)) && !NO_ACCESS.contains(key(role));
    }

    private static String key(String role) {
        return role.toLowerCase(Locale.ROOT);
    }
}
