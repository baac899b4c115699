package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.desktop.web.Wording;
import io.spsync.app.output.Alike;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A replication in words. It is made from what is saved and nothing else, and it lists every setting that it has no
 * words of its own for, so that nothing can be saved which Review did not show.
 */
public record Summary(
        String signIn,
        List<String> signInDetails,
        List<OfSite> sites,
        String destination,
        List<String> destinationDetails,
        List<String> other,
        OfList allLists,
        List<String> options) {
    private static final int MOST_PLAIN_LISTS = 25;

    /**
     * @param addresses all of them, where the details name only some
     * @param listsLeftOut by an entry that would otherwise copy them
     */
    public record OfSite(
            String title, List<String> details, List<String> addresses, List<OfList> lists, List<String> listsLeftOut) {
        /** Of many lists, those that are copied whole are folded away, so that the others stand out. */
        public List<OfList> folded() {
            return lists.size() > MOST_PLAIN_LISTS
                    ? lists.stream().filter(OfList::isPlain).toList()
                    : List.of();
        }

        public List<OfList> shown() {
            return lists.size() > MOST_PLAIN_LISTS
                    ? lists.stream().filter(list -> !list.isPlain()).toList()
                    : lists;
        }
    }

    public record OfList(String title, List<String> leftOut, List<String> masked, List<String> details) {
        public boolean isPlain() {
            return leftOut.isEmpty() && masked.isEmpty() && details.isEmpty();
        }
    }

    static Summary of(SavedReplication saved) {
        Settings settings = saved.settings();
        Method method = Method.in(settings);
        Kind kind = Kind.in(settings);
        Settings other = settings.without(
                "name",
                "auth",
                "cloud",
                "graph_url",
                "sites",
                "destination",
                Toggle.DEFAULTS,
                OptionsStep.RETENTION,
                OptionsStep.NOTIFY,
                MaskKey.KEY,
                SavedReplication.VIEWS,
                SavedReplication.SCHEDULE);
        return new Summary(
                method.label(),
                details(
                        Part.SIGN_IN.get(settings).without("method"),
                        method.form().fields()),
                saved.sites().stream().map(site -> site(site, saved.titles())).toList(),
                kind.label() + (saved.views() ? ", with reporting views" : ""),
                details(
                        Part.DESTINATION.get(settings).without("kind"),
                        kind.form().fields()),
                details(other.text("deletes").equals("soft") ? other.without("deletes") : other, List.of()),
                list(
                        "In every list",
                        new ListEntry(settings.section(Toggle.DEFAULTS).without(Toggle.keys())),
                        UnaryOperator.identity()),
                options(settings));
    }

    private static List<String> options(Settings settings) {
        List<String> options = new ArrayList<>(switches(settings.section(Toggle.DEFAULTS)));
        if (settings.has(OptionsStep.RETENTION)) {
            options.add("Days to keep deleted rows: " + OptionsStep.days(settings));
        }
        if (settings.has(OptionsStep.NOTIFY)) {
            options.add("Notifications: sent to the address that you gave");
            options.addAll(details(settings.section(OptionsStep.NOTIFY).without("url"), List.of()));
        }
        if (settings.has(MaskKey.KEY)) {
            options.add("Masking key: kept as a secret");
        }
        return options;
    }

    private static List<String> switches(Settings settings) {
        return Stream.of(Toggle.values())
                .filter(option -> settings.has(option.key()))
                .map(option -> option.label() + (option.isOn(settings) ? ": Yes" : ": No"))
                .toList();
    }

    private static OfSite site(SiteEntry site, Titles titles) {
        Settings own = site.settings();
        UnaryOperator<String> listTitle = name -> titles.of(site.address(), name);
        List<String> details = new ArrayList<>(site.isGroup() ? GroupForm.describe(site) : List.of());
        details.addAll(details(
                own.without(
                        "url",
                        "id",
                        "lists",
                        "match",
                        "urls",
                        "from_list",
                        "exclude_sites",
                        "subsites",
                        LaterLists.KEY,
                        LaterLists.EXCLUDED,
                        LaterLists.ADDED),
                List.of()));
        if (!site.namesLists()) {
            details.add(LaterLists.of(site).help());
        }
        if (own.has(LaterLists.ADDED)) {
            details.add("Lists with your yes: "
                    + own.texts(LaterLists.ADDED).stream().map(listTitle).collect(Collectors.joining(", ")));
        }
        return new OfSite(
                titles.of(site.address()),
                details,
                own.texts("urls").size() > Alike.EXAMPLES ? own.texts("urls") : List.of(),
                site.lists().stream()
                        .map(list -> list(
                                listTitle.apply(list.name()),
                                list,
                                name -> titles.of(site.address(), list.name(), name)))
                        .toList(),
                own.texts(LaterLists.EXCLUDED).stream().map(listTitle).toList());
    }

    private static OfList list(String title, ListEntry list, UnaryOperator<String> column) {
        Settings masks = list.masks();
        Settings rest = list.settings()
                .without("name", ListEntry.EXCLUDED, ListEntry.MASKED)
                .without(Toggle.keys());
        return new OfList(
                title,
                list.excluded().stream().map(column).toList(),
                masks.keys().stream()
                        .map(name -> column.apply(name) + " ("
                                + MaskLabels.label(masks.text(name)).toLowerCase(Locale.ROOT) + ")")
                        .toList(),
                Stream.concat(switches(list.settings()).stream(), details(rest, List.of()).stream())
                        .toList());
    }

    private static List<String> details(Settings settings, List<Field> fields) {
        return settings.keys().stream()
                .map(key -> fields.stream()
                                .filter(field -> field.key().equals(key))
                                .map(Field::label)
                                .findFirst()
                                .orElse(Wording.label(key))
                        + ": " + value(settings, key))
                .toList();
    }

    private static String value(Settings settings, String key) {
        if (!settings.section(key).keys().isEmpty()) {
            return String.join("; ", details(settings.section(key), List.of()));
        } else if (!settings.variables(key).isEmpty()) {
            return "kept as a secret";
        }
        return settings.texts(key).stream()
                .map(text -> Wording.isConfigWord(text) && text.contains("_") ? Wording.label(text) : text)
                .collect(Collectors.joining(", "));
    }
}
