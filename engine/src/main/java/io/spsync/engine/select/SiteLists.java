package io.spsync.engine.select;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import io.spsync.engine.Discovery;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.ListRule;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.naming.SnakeCase;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches one site's part of the config against its lists, and against those that were copied from it before. */
public final class SiteLists {
    private final Replication replication;
    private final SiteRule rule;
    private final SourceCache cache;
    private final @Nullable TableStems stems;
    private final Site site;
    private final SiteOrigin origin;
    private final String prefix;
    private final List<ListState> copied;
    private final List<SourceList> visible;
    private final ExcludedLists excluded;
    private final ListHolds holds;
    private final Map<UUID, String> titles = new HashMap<>();
    private final List<SelectedList> selectedLists = new ArrayList<>();
    private final List<ListSelection.Failed> failed = new ArrayList<>();
    private final List<ListSelection.Failed> absent = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** @param stems null for an entry of one site */
    SiteLists(SelectionContext context, SiteRule rule, ResolvedSite resolved, @Nullable TableStems stems) {
        this.replication = context.replication();
        this.rule = rule;
        this.cache = context.cache();
        this.stems = stems;
        this.site = resolved.site();
        this.origin = resolved.origin();
        this.prefix = resolved.prefix();
        this.copied = resolved.copied();
        this.visible = resolved.visible();
        warnings.addAll(resolved.warnings());
        copied.forEach(state -> titles.put(
                UUID.fromString(state.identity().listId()), state.identity().title()));
        visible.forEach(list -> titles.put(list.id(), list.title()));
        this.excluded = new ExcludedLists(rule.excludeLists(), site, context.listWords());
        this.holds = new ListHolds(context, rule, resolved);
        visible.forEach(excluded::covers);
        copied.forEach(excluded::covers);
        choose();
        if (origin.inGroup() && !isRefused()) {
            failed.removeAll(absent);
        } else if (!selectedLists.isEmpty()) {
            excluded.requireMatches(rule.lists().stream().map(ListRule::name).toList());
        }
    }

    public static SiteLists ofSingle(SelectionContext context, SiteRule rule) {
        return new SiteLists(context, rule, new FollowedSite(rule, context.cache(), context.states()).resolved(), null);
    }

    /** Whether it shows no list at all, which is how a missing grant looks. */
    public boolean isRefused() {
        return visible.isEmpty() && selectedLists.isEmpty();
    }

    /** The lists that were copied before and that a site of a group no longer has. */
    List<ListName> gone() {
        return isRefused()
                ? List.of()
                : absent.stream()
                        .map(ListSelection.Failed::name)
                        .filter(name -> name.table() != null)
                        .toList();
    }

    /** Whether a word of the config names one of its lists. */
    public boolean has(String word) {
        return visible.stream().anyMatch(list -> answersTo(list, word))
                || selectedLists.stream().anyMatch(list -> list.selector().equalsIgnoreCase(word));
    }

    public List<SourceList> visible() {
        return visible;
    }

    public SiteOrigin origin() {
        return origin;
    }

    public boolean excludes(UUID listId) {
        return excluded.covers(listId);
    }

    /** The lists that {@code new_lists: hold} keeps out. */
    public List<Holding.Named> held() {
        return holds.held();
    }

    /** @param ask whether to ask SharePoint about a list that the site's listing lacks, which may be newer than the listing */
    public boolean holds(UUID listId, boolean ask) {
        if (!rule.holdsNewLists() || !origin.pasted().isEmpty()) {
            return false;
        }
        return (titles.containsKey(listId) || !ask)
                ? isHeld(listId)
                : cache.list(site, listId.toString()).filter(holds::wouldHold).isPresent();
    }

    private boolean isHeld(UUID listId) {
        return held().stream().anyMatch(list -> list.id().equals(listId.toString()));
    }

    public Site site() {
        return site;
    }

    public String prefix() {
        return prefix;
    }

    public List<SelectedList> selectedLists() {
        return selectedLists;
    }

    public List<ListSelection.Failed> failed() {
        return failed;
    }

    public List<String> warnings() {
        return warnings;
    }

    public List<Discovery.OtherList> others() {
        return visible.stream()
                .filter(list -> !isChosen(list))
                .map(list -> new Discovery.OtherList(site.url(), list.title(), whyNotChosen(list)))
                .toList();
    }

    /** Whether a list that was copied before is known to be there still. */
    boolean shows(ListState state) {
        return state.identity().siteId().equals(origin.siteId())
                && Stream.concat(visible.stream(), selectedLists.stream().map(SelectedList::list))
                        .anyMatch(list -> is(list, state));
    }

    private void choose() {
        String pasted = origin.pasted();
        if (pasted.startsWith("/") && (rule.lists().isEmpty() || !visible.isEmpty())) {
            Optional<ListState> before = copied.stream()
                    .filter(state ->
                            List.of(pasted.split("/")).contains(state.identity().name()))
                    .findFirst();
            before.ifPresentOrElse(
                    state -> byId(state, new ListRule("", ListSettings.NONE)),
                    () -> fail(
                            pasted,
                            "Nothing at " + pasted + " is a subsite or list of " + site.url()
                                    + " that this sign-in can see.",
                            "Check the url; under a grant on single lists, name them by id under lists."));
        } else if (!rule.lists().isEmpty()) {
            rule.lists().forEach(this::named);
        } else if (!pasted.isEmpty()) {
            pastedList(pasted);
        } else {
            everything();
        }
    }

    private void pastedList(String id) {
        ListRule unnamed = new ListRule("", ListSettings.NONE);
        Optional<ListState> before = copied.stream()
                .filter(state -> state.identity().listId().equals(id))
                .findFirst();
        Optional<SourceList> shown =
                visible.stream().filter(list -> list.id().toString().equals(id)).findFirst();
        if (shown.isPresent()) {
            add(shown.get(), "", ListSettings.NONE);
        } else if (before.isPresent()) {
            byId(before.get(), unnamed);
        } else {
            direct(
                    id,
                    new ListName(site.url(), id, null),
                    unnamed,
                    () -> new SyncException(
                            ErrorCode.NOT_FOUND,
                            "The url names the list " + id + ", and " + site.url()
                                    + " has none with that id that this sign-in can see.",
                            "Open the list in a browser and copy the address bar."));
        }
    }

    private void everything() {
        for (SourceList list : visible) {
            if (list.ordinary() && !holds.judge(list, excluded.covers(list))) {
                add(list, "", ListSettings.NONE);
            }
        }
        holds.remember();
        if (!origin.inGroup() && !visible.isEmpty()) {
            rule.addLists().stream()
                    .filter(word -> !has(word) && copied.stream().noneMatch(state -> state.answersTo(word)))
                    .forEach(word ->
                            warnings.add("add_lists names '" + word + "', which is no list of " + site.url() + "."));
        }
        for (ListState state : copied) {
            if (!shows(state)) {
                byId(state, new ListRule("", ListSettings.NONE));
            }
        }
        if (visible.isEmpty() && copied.isEmpty()) {
            fail(
                    "",
                    "SharePoint shows no lists on " + site.url() + ", which is how a missing grant looks.",
                    "Ask an admin to give this app read access to the site (Sites.Selected); under a grant on single"
                            + " lists, name them by id under lists.");
        }
    }

    private void named(ListRule listRule) {
        String word = listRule.name();
        if (excluded.hasWord(word)) {
            return;
        }
        Optional<ListState> before = copied.stream()
                .filter(state -> state.identity().selector().equalsIgnoreCase(word))
                .findFirst();
        List<SourceList> byName = visible.stream()
                .filter(list -> list.name().equalsIgnoreCase(word))
                .toList();
        List<SourceList> matches = byName.isEmpty()
                ? visible.stream().filter(list -> answersTo(list, word)).toList()
                : byName;
        if (matches.size() > 1) {
            List<SourceList> byTitle = matches.stream()
                    .filter(list -> list.title().equalsIgnoreCase(word))
                    .toList();
            matches = byTitle.isEmpty() ? matches : byTitle;
        }
        if (before.isPresent() && (matches.isEmpty() || shows(before.get()))) {
            byId(before.get(), listRule);
        } else if (matches.size() > 1) {
            fail(
                    word,
                    "More than one list of " + site.url() + " is called '" + word + "'.",
                    "Name it by id: "
                            + matches.stream()
                                    .map(list -> list.id() + " for " + list.path())
                                    .collect(Collectors.joining(", "))
                            + ".");
        } else if (matches.size() == 1) {
            add(matches.get(0), word, listRule.settings());
        } else if (!origin.inGroup() || visible.isEmpty()) {
            direct(
                    word,
                    new ListName(site.url(), word, null),
                    listRule,
                    () -> new SyncException(
                            ErrorCode.NOT_FOUND,
                            "There is no list '" + word + "' on " + site.url() + " that this sign-in can see.",
                            "Check the name with `spsync discover`; under a grant on single lists, name the list by id."));
        }
    }

    private void byId(ListState state, ListRule listRule) {
        if (excluded.covers(state)) {
            return;
        }
        Optional<SourceList> shown =
                visible.stream().filter(list -> is(list, state)).findFirst();
        if (shown.isPresent()) {
            add(shown.get(), listRule.name(), listRule.settings());
            return;
        }
        direct(
                state.identity().listId(),
                state.listName(),
                listRule,
                () -> new SyncException(
                        ErrorCode.NOT_FOUND,
                        "List '" + state.identity().title() + "' is gone from " + site.url()
                                + ", or this sign-in may no longer see it. Its table "
                                + state.mapping().table()
                                + " is kept.",
                        "Restore the list or the grant, or take it out of the config (exclude_lists), which keeps its tables. If another list replaces it, run `spsync adopt CONFIG`. To lose the tables for good, with all their rows and history, run"
                                + " " + state.resetCommand() + "."));
    }

    /** Asks for one list by itself, since a narrow grant hides it from the site's listing. */
    private void direct(String idOrTitle, ListName name, ListRule listRule, Supplier<SyncException> notFound) {
        try {
            Optional<SourceList> list = cache.list(site, idOrTitle);
            if (list.isPresent()) {
                add(list.get(), listRule.name(), listRule.settings());
            } else {
                ListSelection.Failed missing = new ListSelection.Failed(name, notFound.get());
                failed.add(missing);
                absent.add(missing);
            }
        } catch (SyncException failure) {
            failed.add(new ListSelection.Failed(name, failure));
        }
    }

    private void add(SourceList list, String selector, ListSettings own) {
        if (excluded.covers(list)) {
            return;
        }
        if (isChosen(list)) {
            throw SyncException.config(
                    "The config names list '" + list.title() + "' of " + site.url() + " twice.",
                    "Remove one of the two.");
        }
        String derived = stems == null ? Namer.tableStem(prefix, list.name()) : stems.of(origin, list, selector);
        String stem = own.table() == null ? derived : SnakeCase.of(own.table());
        selectedLists.add(new SelectedList(
                replication.name(),
                list,
                origin,
                selector,
                stem,
                rule.zone(),
                own.over(replication.defaults()),
                own,
                replication.deletes() == Replication.Deletes.HARD,
                replication.reportingViews(),
                replication.embedding(),
                titles));
    }

    private void fail(String title, String problem, String remedy) {
        failed.add(new ListSelection.Failed(
                new ListName(site.url(), title, null), new SyncException(ErrorCode.NOT_FOUND, problem, remedy)));
    }

    private String whyNotChosen(SourceList list) {
        if (excluded.covers(list.id())) {
            return "in exclude_lists";
        }
        if (isHeld(list.id())) {
            return "new, and held until add_lists names it";
        }
        return list.ordinary() ? "not chosen in the config" : "hidden or system list";
    }

    private boolean isChosen(SourceList list) {
        return selectedLists.stream().anyMatch(selected -> selected.list().id().equals(list.id()));
    }

    private static boolean is(SourceList list, ListState state) {
        return list.id().toString().equals(state.identity().listId());
    }

    public static boolean answersTo(SourceList list, String word) {
        return Stream.of(list.name(), list.title(), list.id().toString()).anyMatch(word::equalsIgnoreCase);
    }
}
