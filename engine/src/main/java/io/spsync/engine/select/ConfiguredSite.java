package io.spsync.engine.select;

import io.spsync.core.source.ServerPaths;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.naming.SnakeCase;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SiteOrigin;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One entry of the config's sites, and what earlier runs made of it, found without asking SharePoint. An entry is its
 * address with its prefix, so another prefix is how a user asks for whatever site has that address now.
 */
public final class ConfiguredSite {
    private final SiteRule rule;
    private final String address;

    public ConfiguredSite(SiteRule rule) {
        this.rule = rule;
        this.address = SiteUrls.comparable(rule.address().text());
    }

    /** What the state knows a group by, so that its patterns and addresses can be edited. */
    public static String groupPrefix(SiteRule rule) {
        return SnakeCase.of(Objects.requireNonNull(rule.prefix()));
    }

    /** Whether this very entry led to the list's site when it was last copied. */
    public boolean ledTo(ListState state) {
        return SiteOrigin.of(state).entry().equals(digest());
    }

    /** A digest, since the address may hold a sharing token. */
    String digest() {
        return Uuids.of(address + "\n" + Objects.requireNonNullElse(rule.prefix(), ""))
                .toString();
    }

    String prefix(String firstUrl) {
        return rule.prefix() == null ? Namer.prefixOf(firstUrl) : SnakeCase.of(rule.prefix());
    }

    /** The latest first. An entry that is new, or newly spelled, is known by the addresses that sites have had. */
    List<SiteOrigin> remembered(List<ListState> states) {
        List<ListState> latestFirst = states.stream()
                .sorted(Comparator.comparingLong((ListState state) -> state.lastCurrent())
                        .reversed())
                .toList();
        List<SiteOrigin> own =
                latestFirst.stream().filter(this::ledTo).map(SiteOrigin::of).toList();
        return own.isEmpty() ? latestFirst.stream().flatMap(this::byAddress).toList() : own;
    }

    /** Whether the address is that URL, or goes on from it. */
    boolean liesAt(String url) {
        String base = url.toLowerCase(Locale.ROOT);
        boolean root = base.lastIndexOf('/') < "https://".length();
        return ServerPaths.within(address, base)
                && !(root && address.substring(base.length()).matches("/(sites|teams|personal|portals)/.*"));
    }

    private Stream<SiteOrigin> byAddress(ListState state) {
        SiteOrigin origin = SiteOrigin.of(state);
        if (origin.inGroup()
                || !SnakeCase.same(
                        state.identity().tableStem(),
                        Namer.tableStem(
                                prefix(origin.firstUrl()), state.identity().name()))) {
            return Stream.empty();
        }
        return Stream.of(state.identity().siteUrl(), origin.firstUrl())
                .filter(this::liesAt)
                .flatMap(url -> pasted(address.substring(url.length()), state).stream())
                .map(pasted -> new SiteOrigin(origin.siteId(), origin.firstUrl(), digest(), pasted, ""));
    }

    /** Empty unless the rest of the address plainly means the site or this list: it could be a subsite. */
    private static Optional<String> pasted(String rest, ListState state) {
        if (rest.isEmpty() || rest.equals("/sitepages/home.aspx")) {
            return Optional.of("");
        }
        return Optional.of(state.identity().listId())
                .filter(id -> ServerPaths.within(
                                rest, "/Lists/" + state.identity().name())
                        || ServerPaths.within(rest, "/" + state.identity().name() + "/Forms"));
    }
}
