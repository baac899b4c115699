package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that the user has chosen in a draft. It is immutable.
 *
 * @param title empty until one is typed
 * @param secrets by the variable that stands for each
 * @param aside what is remembered but not saved, such as the settings of an unticked list or of a kind that was left
 */
public record Choices(String title, Settings settings, Map<String, String> secrets, Settings aside) {
    static final Choices NEW = new Choices(
            "",
            Settings.NONE
                    .with("auth", Settings.NONE.with("method", "browser"))
                    .with("destination", Settings.NONE.with("kind", "sqlite"))
                    .with("deletes", "soft")
                    .with(SavedReplication.VIEWS, false)
                    .with(SavedReplication.SCHEDULE, "15m"),
            Map.of(),
            Settings.NONE);

    public List<SiteEntry> sites() {
        return SiteEntry.in(settings);
    }

    public boolean isTicked(String address, String list) {
        return site(address).filter(site -> LaterLists.isTicked(site, list)).isPresent();
    }

    /** A list's settings, which it keeps while it is unticked. */
    public ListEntry list(String address, String name) {
        return site(address)
                .flatMap(site -> site.list(name))
                .orElseGet(() ->
                        new ListEntry(aside.section(Titles.key(address, name)).with("name", name)));
    }

    Optional<SiteEntry> site(String address) {
        return sites().stream().filter(site -> site.address().equals(address)).findFirst();
    }

    Choices withList(String address, ListEntry list, boolean ticked) {
        if (site(address).filter(SiteEntry::namesLists).isEmpty()) {
            return withSite(address, site -> LaterLists.withTick(site, list.name(), ticked));
        }
        return withSite(address, site -> ticked ? site.withList(list) : site.withoutList(list.name()))
                .withAside(all -> all.with(
                        Titles.key(address, list.name()),
                        ticked ? Settings.NONE : list.settings().without("name")));
    }

    Choices withTicked(String address, String list) {
        return withList(address, list(address, list), true);
    }

    Choices withSite(String address, UnaryOperator<SiteEntry> change) {
        return withSites(sites().stream()
                .map(site -> site.address().equals(address) ? change.apply(site) : site)
                .toList());
    }

    Choices withoutSite(String address) {
        Choices unticked = this;
        for (ListEntry list : site(address).map(SiteEntry::lists).orElse(List.of())) {
            unticked = unticked.withList(address, list, false);
        }
        return unticked.withSites(
                sites().stream().filter(site -> !site.address().equals(address)).toList());
    }

    Choices withSites(List<SiteEntry> sites) {
        return with(all -> sites.isEmpty() ? all.without("sites") : SiteEntry.put(all, sites));
    }

    Choices with(UnaryOperator<Settings> change) {
        return new Choices(title, change.apply(settings), secrets, aside);
    }

    Choices withAside(UnaryOperator<Settings> change) {
        return new Choices(title, settings, secrets, change.apply(aside));
    }

    Choices withTitle(String newTitle) {
        return new Choices(newTitle, settings, secrets, aside);
    }

    /** @param value null to forget it */
    Choices withSecret(String variable, @Nullable String value) {
        Map<String, String> all = new HashMap<>(secrets);
        all.compute(variable, (name, before) -> value);
        return new Choices(title, settings, Map.copyOf(all), aside);
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return settings.toString();
    }
}
