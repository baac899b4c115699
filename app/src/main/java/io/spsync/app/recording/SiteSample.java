package io.spsync.app.recording;

import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.SourceList;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.SiteRule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the few sites that stand for an entry of many. For one thread at a time, except {@link #isRegister}. */
final class SiteSample {
    static final int SITES = 3;

    private final Replication whole;
    private final List<SiteGroup> groups;
    private final Map<String, Set<String>> takenByPattern = new HashMap<>();

    SiteSample(Replication whole) {
        this.whole = whole;
        this.groups = whole.sites().stream()
                .flatMap(rule -> Stream.ofNullable(rule.group()))
                .toList();
    }

    /** The config with only the first of each entry's {@code urls}, and without embeddings. */
    Replication replication() {
        return new Replication(
                whole.name(),
                whole.sites().stream().map(SiteSample::shortened).toList(),
                withoutMasked(whole.defaults()),
                whole.deletes(),
                whole.reportingViews(),
                null,
                null);
    }

    boolean isRegister(SourceList list) {
        return groups.stream()
                .flatMap(group -> Stream.ofNullable(group.register()))
                .anyMatch(register -> new ConfigWord(register.list()).matches(list));
    }

    /** Whether a site in a listing of the tenant joins the sample. */
    boolean takes(String url) {
        boolean taken = false;
        for (SiteGroup group : groups) {
            if (group.listsTenant() && !excludes(group, url)) {
                for (String pattern : group.match()) {
                    taken |= leadsTo(pattern, url) && take(pattern, url);
                }
            }
        }
        return taken;
    }

    boolean isFull() {
        return groups.stream()
                .filter(SiteGroup::listsTenant)
                .flatMap(group -> group.match().stream())
                .allMatch(pattern ->
                        takenByPattern.getOrDefault(pattern, Set.of()).size() == SITES);
    }

    /** A star stands for text within one segment, and a path that is only a star for every site collection. */
    static boolean matches(String pattern, String url) {
        return isWholeHost(pattern)
                ? leadsTo(pattern, url)
                : parts(pattern).size() == parts(url).size() && agree(pattern, url);
    }

    static boolean covers(String excludeWord, String url) {
        return new ConfigWord(String.join("/", parts(excludeWord))).matches(String.join("/", parts(url)));
    }

    private boolean take(String pattern, String url) {
        Set<String> taken = takenByPattern.computeIfAbsent(pattern, unused -> new HashSet<>());
        if (taken.size() < SITES) {
            taken.add(url);
        }
        return taken.contains(url);
    }

    private static boolean excludes(SiteGroup group, String url) {
        return group.excludeSites().stream().anyMatch(word -> covers(word, url));
    }

    /** Whether it is a top site that matches, or whose subsites may. */
    private static boolean leadsTo(String pattern, String url) {
        List<String> site = parts(url);
        boolean root = site.size() == 1;
        if (!root && !(site.size() == 3 && isManagedPath(site.get(1)))) {
            return false;
        } else if (isWholeHost(pattern)) {
            return new ConfigWord(parts(pattern).get(0)).matches(site.get(0));
        }
        boolean belowManagedPath =
                parts(pattern).size() >= 3 && isManagedPath(parts(pattern).get(1));
        return !(root && belowManagedPath) && site.size() <= parts(pattern).size() && agree(pattern, url);
    }

    private static boolean agree(String pattern, String url) {
        List<String> site = parts(url);
        return IntStream.range(0, site.size())
                .allMatch(i -> new ConfigWord(parts(pattern).get(i)).matches(site.get(i)));
    }

    private static boolean isManagedPath(String segment) {
        return segment.matches("(?i)sites|teams|personal|portals|\\*");
    }

    private static boolean isWholeHost(String pattern) {
        return parts(pattern).size() == 2 && parts(pattern).get(1).equals("*");
    }

    private static List<String> parts(String url) {
        return List.of(ServerPaths.decode(url.strip().replaceFirst("(?i)^https?://", ""))
                .split("/"));
    }

    /** A recording is sent to others, so it leaves out what the config masks. */
    private static ListSettings withoutMasked(ListSettings settings) {
        return settings.toBuilder()
                .excludeColumns(
                        Stream.concat(settings.excludeColumns().stream(), settings.maskColumns().keySet().stream())
                                .distinct()
                                .toList())
                .maskColumns(Map.of())
                .build();
    }

    private static SiteRule shortened(SiteRule rule) {
        SiteGroup group = rule.group();
        List<Replication.ListRule> lists = rule.lists().stream()
                .map(list -> new Replication.ListRule(list.name(), withoutMasked(list.settings())))
                .toList();
        if (group == null) {
            return new SiteRule(
                    rule.scope(),
                    rule.prefix(),
                    rule.zone(),
                    lists,
                    rule.excludeLists(),
                    rule.newLists(),
                    rule.addLists());
        }
        List<SiteAddress> urls = group.urls().stream()
                .sorted(Comparator.comparing(address -> excludes(group, address.text())))
                .limit(SITES)
                .toList();
        return new SiteRule(
                new SiteGroup(group.match(), urls, group.register(), group.excludeSites(), group.subsites()),
                rule.prefix(),
                rule.zone(),
                lists,
                rule.excludeLists(),
                rule.newLists(),
                rule.addLists());
    }
}
