package io.spsync.engine.select;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.Remedies;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListName;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.naming.SnakeCase;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.SiteOrigin;
import io.spsync.engine.state.StateStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each list of a run its table's name. Nothing is stored here: a list claims its names when it first commits. */
public final class TableNames {
    private final Namer namer;
    private final String replication;
    private final Map<String, ListState> bySiteAndList = new HashMap<>();
    private final Map<String, List<ListState>> byName;
    private final List<SiteLists> sites;
    private final Map<String, SelectedList> newInCombined = new HashMap<>();
    private final Map<String, Mapping> combinedTables = new HashMap<>();
    private final Map<String, Claim> claims = new HashMap<>();

    public TableNames(Destination destination, String replication, List<ListState> states, List<SiteLists> sites) {
        this.namer = new Namer(destination.capabilities().names());
        this.replication = replication;
        states.forEach(state ->
                bySiteAndList.put(state.identity().siteId() + state.identity().listId(), state));
        this.byName = states.stream()
                .collect(Collectors.groupingBy(state -> rivals(
                        SiteOrigin.of(state),
                        state.identity().name(),
                        state.identity().tableStem())));
        this.sites = sites;
        for (ListState state : states) {
            Membership member = state.mapping().membership();
            if (member != null) {
                combinedTables.put(member.owner(), state.mapping());
            }
        }
        new StateStore(destination)
                .claims()
                .forEach(claim -> claims.put(claim.value().name(), claim.value()));
    }

    /** Every site's lists, in the sites' order. */
    public List<ListSelection> lists() {
        IdentityHashMap<SelectedList, ListSelection> named = new IdentityHashMap<>();
        // Ids decide who gets a contested name, so that the order of a reply never does.
        sites.stream()
                .flatMap(site -> site.selectedLists().stream())
                .sorted(Comparator.comparing(
                                (SelectedList selected) -> selected.settings().table() == null)
                        .thenComparing(selected ->
                                selected.combined() && selected.list().library())
                        .thenComparing(selected -> selected.list().id().toString())
                        .thenComparing(selected -> selected.list().site().id()))
                .forEach(selected -> named.put(selected, selection(selected)));
        Set<List<String>> tablesInFailures = new HashSet<>();
        named.values().stream()
                .filter(ListSelection.Failed.class::isInstance)
                .forEach(selection -> tablesInFailures.add(place(selection.name())));
        List<ListSelection> selections = new ArrayList<>();
        for (SiteLists site : sites) {
            site.selectedLists().forEach(selected -> selections.add(requireNonNull(named.get(selected))));
            // A list that has gone and the new one with its name are one failure, not two.
            site.failed().stream()
                    .filter(failed -> failed.name().table() == null || !tablesInFailures.contains(place(failed.name())))
                    .forEach(selections::add);
        }
        return selections;
    }

    private ListSelection selection(SelectedList selected) {
        Optional<ListState> own = Optional.ofNullable(
                bySiteAndList.get(selected.origin().siteId() + selected.list().id()));
        if (own.isPresent() && (selected.combined() || own.get().mapping().membership() != null)) {
            return own.get().mapping().isIn(selected.owner())
                    ? new ListSelection.Ready(selected, own.get().mapping())
                    : failed(
                            selected,
                            own.get().mapping().table(),
                            "The config now puts " + selected.subject() + " in "
                                    + (selected.combined() ? "the combined table " : "a table of its own, ")
                                    + selected.tableStem() + ", but this replication has copied it to "
                                    + own.get().mapping().table() + ".",
                            "Put the entry back as it was. To make the new tables beside the old ones, give the config another name and a prefix that is not in use.");
        }
        if (own.isPresent()) {
            return own.get().identity().tableStem().equals(selected.tableStem()) || keepsName(selected, own.get())
                    ? new ListSelection.Ready(selected, own.get().mapping())
                    : failed(
                            selected,
                            own.get().mapping().table(),
                            "The config now names the table of " + selected.subject() + " " + selected.tableStem()
                                    + ", but it was made as "
                                    + own.get().mapping().table() + ", and a name once given never changes.",
                            "Put prefix or table back, or start afresh with "
                                    + own.get().resetCommand() + ". " + Remedies.RESET_LOSES);
        }
        List<ListState> rivals = byName.getOrDefault(rivals(selected), List.of());
        if (selected.combined()) {
            return freshInCombined(selected, rivals);
        }
        for (ListState other : rivals) {
            if (SnakeCase.same(other.identity().tableStem(), selected.tableStem())
                    && sites.stream().noneMatch(site -> site.shows(other))) {
                return failed(
                        selected,
                        other.mapping().table(),
                        "A new " + selected.subject()
                                + " has the name of an earlier one, which is gone or no longer in the config."
                                + " Its table " + other.mapping().table() + " is kept.",
                        "If it replaces the earlier one, run `spsync adopt CONFIG`, which keeps the old rows as deleted rows."
                                + " To keep the two apart, give the new list a table of its own.");
            }
        }
        return fresh(selected);
    }

    /** A combined table takes one list from each site, so that a report never counts a site twice. */
    private ListSelection freshInCombined(SelectedList selected, List<ListState> rivals) {
        String apart = "leave it out with exclude_lists, or name it under lists with another table.";
        if (!rivals.isEmpty()) {
            ListState other = rivals.get(0);
            return failed(
                    selected,
                    other.mapping().table(),
                    "A new " + selected.subject() + " belongs in "
                            + other.mapping().table() + ", which has the rows of that site's earlier list '"
                            + other.identity().title() + "'.",
                    "If it replaces the earlier one, run `spsync adopt CONFIG`, which keeps the old rows as deleted rows. Otherwise "
                            + apart);
        }
        SelectedList first = newInCombined.computeIfAbsent(rivals(selected), unused -> selected);
        return first.list().id().equals(selected.list().id())
                ? fresh(selected)
                : failed(
                        selected,
                        null,
                        "The " + selected.subject() + " ("
                                + selected.list().path() + ") would share " + selected.tableStem()
                                + " with that site's " + first.list().path() + ".",
                        "To keep them apart, " + apart);
    }

    /**
     * Whether the name differs only because the list's URL changed, because the config now spells the name out, or
     * because the stored one splits an acronym's plural.
     */
    private static boolean keepsName(SelectedList selected, ListState state) {
        String table = selected.settings().table();
        if (table != null) {
            String split = SnakeCase.withSplitPlurals(table);
            return selected.tableStem().equals(state.mapping().table())
                    || split.equals(state.mapping().table())
                    || split.equals(state.identity().tableStem());
        }
        String listPart = Namer.tableStem("x", selected.list().name()).substring(1);
        String prefix = selected.tableStem().substring(0, selected.tableStem().length() - listPart.length());
        return SnakeCase.same(
                state.identity().tableStem(),
                Namer.tableStem(prefix, state.identity().name()));
    }

    private ListSelection fresh(SelectedList selected) {
        String owner = selected.owner();
        // After a migration, the table may have a name that another kind's rules gave it.
        Mapping combined = combinedTables.get(owner);
        if (combined != null) {
            return new ListSelection.Ready(selected, Mapping.empty(combined.table(), combined.view()));
        }
        for (int taker = 1; ; taker++) {
            String table = namer.table(selected.tableStem(), Namer.clash(taker));
            Claim claim = claims.get(table);
            if (claim == null || claim.owner().equals(owner)) {
                hold(selected, table, false);
                return new ListSelection.Ready(selected, Mapping.empty(table, view(selected, table)));
            }
            if (selected.settings().table() != null
                    || !(claim.view() || claim.replication().equals(replication))) {
                return new ListSelection.Failed(selected.named(null), taken(claim));
            }
        }
    }

    private String view(SelectedList selected, String table) {
        for (int taker = 1; ; taker++) {
            String view = namer.view(table, Namer.clash(taker));
            Claim claim = claims.get(view);
            if (claim == null || claim.owner().equals(selected.owner())) {
                hold(selected, view, true);
                return view;
            }
        }
    }

    private void hold(SelectedList selected, String name, boolean view) {
        claims.put(name, claim(selected, name, view));
    }

    public static Claim claim(SelectedList selected, String name, boolean view) {
        return new Claim(
                name,
                selected.owner(),
                selected.replication(),
                selected.list().title(),
                selected.list().site().url(),
                view);
    }

    public static SyncException taken(Claim claim) {
        return new SyncException(
                ErrorCode.NAME_TAKEN,
                "The name " + claim.name() + " belongs to list '" + claim.title() + "' on " + claim.siteUrl()
                        + " in the replication '" + claim.replication() + "', and was left untouched.",
                "If that is this replication's former name, run `spsync adopt CONFIG --from NAME`. If this list replaces that one, run"
                        + " `spsync adopt CONFIG`. Otherwise give this site another prefix or this list another table.");
    }

    private static ListSelection failed(SelectedList selected, @Nullable String table, String problem, String remedy) {
        return new ListSelection.Failed(
                selected.named(table), new SyncException(ErrorCode.NAME_TAKEN, problem, remedy));
    }

    /** The same for lists that would be mistaken for each other. In a combined table, any two of one site would. */
    private static String rivals(SiteOrigin site, String listName, String tableStem) {
        return site.inGroup() ? site.siteId() + "/" + tableStem : "/" + MatchedWords.normal(listName);
    }

    private static String rivals(SelectedList selected) {
        return rivals(selected.origin(), selected.list().name(), selected.tableStem());
    }

    private static List<String> place(ListName list) {
        return List.of(list.siteUrl(), String.valueOf(list.table()));
    }
}
