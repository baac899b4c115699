package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.KnownSite;
import io.spsync.engine.KnownSite.State;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.Tuning;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.GroupSites;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLead;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SiteOrigin;
import io.spsync.engine.sync.Retries;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the sites of the config's entries, many at a time. It writes nothing. */
public record SiteResolver(SelectionContext context, Tuning tuning) {
    /**
     * In the config's order.
     *
     * @param inShard tests the id of a group's site; the others cost no request
     */
    List<EntrySites> all(Predicate<String> inShard) {
        return Workers.map(
                tuning.parallelLists(), context.replication().sites(), rule -> entry(rule, inShard), this::failed);
    }

    /** Throws if the entry's one site cannot be read, or if nothing of its group may be copied. */
    public EntrySites entry(SiteRule rule, Predicate<String> inShard) {
        return rule.group() == null ? single(rule) : group(rule, inShard);
    }

    private EntrySites single(SiteRule rule) {
        // Another site may have the address by now, which an entry with a new prefix asks for.
        Optional<ListState> retired = copiedBy(rule).stream()
                .filter(state -> new ConfiguredSite(rule).ledTo(state)
                        && context.isRetired(state.identity().siteId()))
                .findFirst();
        if (retired.isPresent()) {
            return new EntrySites(
                    rule, List.of(), List.of(), List.of(known(retired.get(), State.RETIRED)), List.of(), List.of());
        }
        SiteLists lists = Retries.of(tuning.time(), () -> SiteLists.ofSingle(context, rule));
        boolean left = context.isRetired(lists.site().id());
        KnownSite known = new KnownSite(
                lists.origin().siteId(),
                lists.site().url(),
                lists.site().title(),
                left ? State.RETIRED : lists.isRefused() ? State.REFUSED : State.ACTIVE,
                tuning.time().now());
        return new EntrySites(rule, left ? List.of() : List.of(lists), List.of(), List.of(known), List.of(), List.of());
    }

    private EntrySites group(SiteRule rule, Predicate<String> inShard) {
        GroupSites group = new GroupSites(context, rule, inShard);
        follow(group, Retries.of(tuning.time(), group::firstLeads));
        follow(group, group.remainingLeads());
        return group.result();
    }

    private void follow(GroupSites group, List<SiteLead> first) {
        for (List<SiteLead> leads = first; !leads.isEmpty(); ) {
            leads = Workers.<SiteLead, List<SiteLead>>map(
                            tuning.parallelLists(), leads, group::follow, (lead, failure) -> {
                                group.fail(lead, failure);
                                return List.of();
                            })
                    .stream()
                    .flatMap(List::stream)
                    .toList();
        }
    }

    private EntrySites failed(SiteRule rule, SyncException failure) {
        List<ListState> copied = copiedBy(rule);
        State state = failure.code() == ErrorCode.NOT_FOUND ? State.DELETED : State.REFUSED;
        boolean tells = failure.code() == ErrorCode.NOT_FOUND || failure.code() == ErrorCode.ACCESS_DENIED;
        return new EntrySites(
                rule,
                List.of(),
                SelectionContext.failures(rule, rule.shown(), copied, failure),
                tells && !copied.isEmpty() ? List.of(known(copied.get(0), state)) : List.of(),
                List.of(),
                List.of());
    }

    /** The lists that an entry of one site has led to. */
    private List<ListState> copiedBy(SiteRule rule) {
        if (rule.group() != null) {
            return List.of();
        }
        ConfiguredSite entry = new ConfiguredSite(rule);
        return context.states().stream()
                .filter(state -> !SiteOrigin.of(state).inGroup())
                .filter(state -> entry.ledTo(state)
                        || state.identity().siteUrl().equalsIgnoreCase(rule.shown())
                        || state.identity().siteId().equalsIgnoreCase(rule.shown()))
                .toList();
    }

    private KnownSite known(ListState list, State state) {
        long seen = context.lastRead(list.identity().siteId());
        return new KnownSite(list.identity().siteId(), list.identity().siteUrl(), "", state, CheckTimes.instant(seen));
    }
}
