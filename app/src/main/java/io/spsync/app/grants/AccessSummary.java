package io.spsync.app.grants;

import static io.spsync.app.output.Markdown.text;

import io.spsync.app.output.Alike;
import io.spsync.app.output.Markdown;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.graph.PastedUrl;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a config reads, what it leaves, and by which calls. */
final class AccessSummary {
    private final Replication replication;
    private final List<Entry> entries = new ArrayList<>();
    private final List<String> registers = new ArrayList<>();

    /** @param list in Markdown */
    private record Entry(String site, String list, ListSettings settings) {}

    AccessSummary(Replication replication) {
        this.replication = replication;
        replication.sites().forEach(this::add);
    }

    private void add(Replication.SiteRule rule) {
        SiteGroup group = rule.group();
        Scope scope =
                group == null ? Scope.of(rule) : new Scope(describe(group), "", "", Scope.namedLists(rule), false);
        if (group != null && group.register() != null) {
            SiteGroup.Register register = group.register();
            registers.add("- Of " + text(register.list()) + " on "
                    + text(Scope.of(register.site()).shown()) + ": the addresses in its column "
                    + text(register.column()) + ", to find the sites.\n");
        }
        for (String list : scope.lists()) {
            ListSettings own = rule.lists().stream()
                    .filter(named -> named.name().equals(list))
                    .map(Replication.ListRule::settings)
                    .findFirst()
                    .orElse(ListSettings.NONE);
            entries.add(new Entry(scope.shown(), text(list), own.over(replication.defaults())));
        }
        if (scope.linked() && rule.lists().isEmpty()) {
            entries.add(
                    new Entry(scope.shown(), "The one list or library that a link leads to", replication.defaults()));
        } else if (scope.lists().isEmpty() && rule.lists().isEmpty()) {
            String all = "Every list and library that is neither hidden nor SharePoint's own"
                    + (rule.holdsNewLists() ? ", and new ones once the config names them" : ", new ones too");
            entries.add(new Entry(scope.shown(), all + except(rule.excludeLists()), replication.defaults()));
        }
    }

    private static String describe(SiteGroup group) {
        String matching = "matches " + String.join(" or ", group.match());
        String sites = group.register() == null
                ? "Every site that " + matching + ", new ones too"
                : "Every site that " + group.register().list() + " names and that " + matching;
        if (!group.urls().isEmpty()) {
            sites = Alike.some(
                    group.urls().stream().map(url -> Scope.of(url).shown()).toList());
        }
        return sites
                + (group.subsites() ? ", with all subsites" : "")
                + (group.excludeSites().isEmpty()
                        ? ""
                        : ", except "
                                + Alike.some(group.excludeSites().stream()
                                        .map(PastedUrl::shown)
                                        .toList()));
    }

    private boolean anyGroup(Predicate<SiteGroup> holds) {
        return replication.sites().stream()
                .flatMap(rule -> Stream.ofNullable(rule.group()))
                .anyMatch(holds);
    }

    String whatIsRead() {
        String rows = entries.stream()
                .map(entry -> String.join(
                        " | ",
                        "| " + text(entry.site()),
                        entry.list(),
                        columns(entry.settings()),
                        yesNo(terms(entry.settings())),
                        yesNo(history(entry.settings())),
                        yesNo(permissions(entry.settings())) + " |"))
                .collect(Collectors.joining("\n"));
        return """
                ## What is copied

                | Site | List | Columns | Managed metadata | History | Permissions |
                |---|---|---|---|---|---|
                """ + rows + """


                - Of each item: its current values, and who made and last changed it, and when.
                - Of each file in a library: its name, folder, address, size and hash.
                - Of the people and groups that items name: login, display name and email.
                - Of a list that a lookup points at: the text that the lookup shows.
                - Of a column that appends changes: each entry, who added it and when, from the item's versions.
                """
                + String.join("", registers)
                + when(
                        AccessSummary::terms,
                        "- Managed metadata: the label and id of each term, as the item holds them.\n")
                + when(
                        AccessSummary::history,
                        "- History: every version that SharePoint has kept of an item, with its editor"
                                + " and values, those that were later corrected or removed too.\n")
                + when(
                        AccessSummary::permissions,
                        "- Permissions: which people and groups may read each item. SharePoint may"
                                + " show a reader only some of them, so the copy can name too few. What cannot be read counts"
                                + " as nobody, never as everybody.\n");
    }

    String whatStays() {
        return """
                ## What stays behind

                - The contents of files, and attachments.
                - The term store, mail, Teams messages and the tenant's directory.
                - Workflow status, and built-in columns such as retention labels, unless the config names them.
                - Excluded columns. Graph sends them with the item, and they are not stored.
                """
                + when(settings -> !terms(settings), "- Managed metadata, where the table says no.\n")
                + when(
                        settings -> !history(settings),
                        "- Earlier versions of items, where the table says no, but for the entries of a column that appends changes.\n")
                + when(settings -> !permissions(settings), "- Who may read each item, where the table says no.\n");
    }

    String calls(URI graph) {
        return "## Which calls are made\n\nAll go to " + text(graph.toString()) + """
                , but for the one marked beta, which goes to /beta on the same host. None changes anything.

                | Call | For |
                |---|---|
                | `GET /sites/{site}` | Finding the site |
                | `GET /sites/{site}/settings` (beta) | The site's time zone and language, to read days and formatted numbers. It may be refused. |
                | `GET /shares/{link}/list` | Only when the address is a sharing link, or a page that shows a file |
                | `GET /sites?search=` | When the requester searches for a site, or runs `spsync doctor` |
                | `GET /sites/{site}/lists`, `{list}` | Finding the lists |
                | `GET {list}/columns`, `{list}/contentTypes` | Columns and their types |
                | `GET {list}/items/delta`, `{list}/items`, `{list}/items/{id}` | Items and their changes; also on lookups' target lists, the site's User Information List and, for a term that comes without its label, its TaxonomyHiddenList |
                | `GET {list}/drive`, `/drives/{id}/root/delta`, `{list}/items/{id}/driveItem` | Files' hashes and folders |
                """
                + (anyGroup(SiteGroup::listsTenant)
                        ? "| `GET /sites/getAllSites`, or `/sites?search=*` for a person | Finding the sites that match, in every run |\n"
                        : "")
                + (replication.hasGroups()
                        ? "| `GET /sites/{site}/sites` | Finding subsites, where the config asks for them |\n"
                        : "")
                + "| `GET {list}/items/{id}/versions` | " + when(AccessSummary::history, "History. ")
                + "The entries of a column that appends changes, only in such a list and for items that were edited |\n"
                + when(
                        AccessSummary::permissions,
                        "| `GET {list}/items/{id}/permissions`, `{list}/items/{id}/driveItem/permissions` | Permissions |\n")
                + "| `POST /$batch` | Up to 20 of the reads above at once |\n";
    }

    private String when(Predicate<ListSettings> holds, String line) {
        return entries.stream().map(Entry::settings).anyMatch(holds) ? line : "";
    }

    private static String columns(ListSettings settings) {
        return (settings.includeColumns().isEmpty() ? "All" : "Only " + names(settings.includeColumns()))
                + except(settings.excludeColumns());
    }

    private static String except(List<String> names) {
        return names.isEmpty() ? "" : ", except " + names(names);
    }

    private static String names(List<String> names) {
        return names.stream().map(Markdown::text).collect(Collectors.joining(", "));
    }

    private static boolean terms(ListSettings settings) {
        return !Boolean.FALSE.equals(settings.managedMetadata());
    }

    private static boolean history(ListSettings settings) {
        return Boolean.TRUE.equals(settings.history());
    }

    private static boolean permissions(ListSettings settings) {
        return Boolean.TRUE.equals(settings.permissions());
    }

    private static String yesNo(boolean yes) {
        return yes ? "yes" : "no";
    }
}
