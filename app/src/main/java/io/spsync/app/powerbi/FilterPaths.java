package io.spsync.app.powerbi;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The ways that filters take along active relationships. There is never more than one from a table to another. */
final class FilterPaths {
    private final Map<String, Set<String>> downstream = new HashMap<>();
    private final Map<String, Set<String>> upstream = new HashMap<>();

    /** For a table that has no relationship yet, and whose filters flow back to its parent. */
    void addBothWays(String parent, String child) {
        link(parent, child);
        link(child, parent);
    }

    /** Lets one table filter the other, unless that would make a second path or a loop. */
    boolean tryAdd(String one, String many) {
        Set<String> sources = reach(Set.of(one), upstream);
        if (!Collections.disjoint(reach(sources, downstream), reach(Set.of(many), downstream))) {
            return false;
        }
        link(one, many);
        return true;
    }

    private void link(String from, String to) {
        downstream.computeIfAbsent(from, table -> new HashSet<>()).add(to);
        upstream.computeIfAbsent(to, table -> new HashSet<>()).add(from);
    }

    private static Set<String> reach(Set<String> start, Map<String, Set<String>> links) {
        Set<String> found = new HashSet<>(start);
        Deque<String> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            links.getOrDefault(open.pop(), Set.of()).stream().filter(found::add).forEach(open::push);
        }
        return found;
    }
}
