package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.desktop.web.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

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
        List<String> other) {
    public record OfSite(String title, List<String> details, List<OfList> lists) {}

    public record OfList(String title, List<String> leftOut, List<String> masked, List<String> details) {}

    private static final String MASKED = "mask_columns";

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
                details(other.text("deletes").equals("soft") ? other.without("deletes") : other, List.of()));
    }

    private static OfSite site(SiteEntry site, Titles titles) {
        List<OfList> lists = new ArrayList<>();
        for (ListEntry list : site.lists()) {
            UnaryOperator<String> column = name -> titles.of(site.address(), list.name(), name);
            Settings masks = list.settings().section(MASKED);
            lists.add(new OfList(
                    titles.of(site.address(), list.name()),
                    list.excluded().stream().map(column).toList(),
                    masks.keys().stream()
                            .map(name -> column.apply(name) + " (" + masks.text(name) + ")")
                            .toList(),
                    details(list.settings().without("name", ListEntry.EXCLUDED, MASKED), List.of())));
        }
        return new OfSite(
                titles.of(site.address()), details(site.settings().without("url", "id", "lists"), List.of()), lists);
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
