package io.spsync.app.desktop.wizard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ticks lists and their columns. */
public record ListsStep(Proposals proposals) implements Step {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final String NAMED = "named:";

    public record View(Frame frame, Pager<SiteEntry> sites, List<Section> sections) {}

    /**
     * @param catalog null while SharePoint is being asked
     * @param problem why the site's lists could not be read
     */
    public record Section(
            DraftSnapshot draft,
            SiteEntry site,
            @Nullable SiteCatalog catalog,
            HeldBack held,
            @Nullable Problem problem) {
        public String address() {
            return site.address();
        }

        public Pager<SiteCatalog.Entry> entries() {
            return Pager.of(
                    "lists " + address(),
                    catalog == null ? List.of() : catalog.entries(),
                    entry -> entry.title() + " " + entry.name(),
                    draft.choices());
        }

        public LaterLists later() {
            return LaterLists.of(site);
        }

        public String title() {
            return draft.titles().of(address());
        }

        public String link() {
            return draft.link("site-lists") + "&site=" + URLEncoder.encode(address(), UTF_8);
        }

        public String typed() {
            return draft.choices().aside().text(NAMED + address());
        }

        public boolean isTicked(SiteCatalog.Entry entry) {
            return draft.choices().isTicked(address(), entry.name());
        }

        /** The word that leaves the list out whatever its tick says; empty if none does. */
        public String rule(SiteCatalog.Entry entry) {
            return LaterLists.rule(site, entry).orElse("");
        }

        /** Whether a hold has it, unless the first run found it. */
        public boolean isUndecided(SiteCatalog.Entry entry) {
            return later() == LaterLists.HOLD
                    && !isTicked(entry)
                    && !site.settings().texts(LaterLists.EXCLUDED).contains(entry.name());
        }

        public ListEntry list(SiteCatalog.Entry entry) {
            return site.namesLists() ? draft.choices().list(address(), entry.name()) : ListEntry.named(entry.name());
        }

        public boolean holdsColumns(SiteCatalog.Entry entry) {
            Settings defaults = draft.choices().settings().section(Toggle.DEFAULTS);
            return (!draft.isNew() || !held.held().isEmpty())
                    && Toggle.HOLD.isOn(defaults.withAll(list(entry).settings()));
        }

        public List<ColumnRow> columns(SiteCatalog.Entry entry) {
            return ColumnRow.of(
                    entry,
                    list(entry),
                    new ListEntry(draft.choices().settings().section(Toggle.DEFAULTS)),
                    holdsColumns(entry) ? held.of(entry) : List.of());
        }

        /** Stands for the list in the form. */
        public String key(SiteCatalog.Entry entry) {
            return ListsStep.key(address(), entry.name());
        }
    }

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        Pager<SiteEntry> paged = Pager.of(
                "sites of lists",
                frame.choices().sites(),
                site -> frame.draft().titles().of(site.address()) + " " + site.address(),
                frame.choices());
        List<SiteEntry> sites = paged.shown();
        draft.forget(HeldBack.Asked.class::isInstance);
        sites.forEach(site -> catalog(draft, frame.draft(), site));
        HeldBack held = held(draft, frame.draft());
        Duration each = PATIENCE.dividedBy(Math.max(1, sites.size()));
        return Response.page(
                "wizard/lists",
                new View(
                        frame,
                        paged,
                        sites.stream()
                                .map(site -> section(draft, frame.draft(), site, held, each))
                                .toList()));
    }

    /** The part of the page for a site that was slow to answer. */
    Response showSite(Draft draft, PageRequest request) {
        DraftSnapshot now = draft.snapshot();
        SiteEntry site = now.choices()
                .site(request.text("site"))
                .orElseThrow(() -> new SyncException(
                        ErrorCode.NOT_FOUND, "This site was removed on another page.", "Reload this one."));
        return Response.page("wizard/siteLists", section(draft, now, site, held(draft, now), PATIENCE));
    }

    /** The form names the lists and columns that it offered, so one that it lacks keeps its choice. */
    @Override
    public Choices read(Choices before, PageRequest form) {
        Choices after = before;
        for (SiteEntry site : before.sites()) {
            String address = site.address();
            for (String name : form.all("lists:" + address)) {
                String key = key(address, name);
                after = after.withList(
                        address,
                        read(before.list(address, name), key, form),
                        form.all("list").contains(key));
            }
            if (form.has(NAMED + address)) {
                after = after.withAside(aside -> aside.with(NAMED + address, form.text(NAMED + address)));
            }
        }
        return after;
    }

    private static ListEntry read(ListEntry before, String key, PageRequest form) {
        List<String> offered = form.all("columns:" + key);
        // An exclusion stays until it is ticked, even when its column is gone: it may come back.
        ListEntry list = before.withExcluded(Stream.concat(before.excluded().stream(), offered.stream())
                .distinct()
                .filter(column -> !form.all("column:" + key).contains(column))
                .toList());
        List<String> held = form.all("held:" + key);
        list = list.withAdded(Stream.concat(before.added().stream(), held.stream())
                .distinct()
                .filter(column ->
                        !held.contains(column) || form.all("column:" + key).contains(column))
                .toList());
        for (String column : Stream.concat(offered.stream(), held.stream()).toList()) {
            String field = "mask:" + key + " " + column;
            if (form.has(field)) {
                list = list.withMask(column, form.text(field));
            }
        }
        for (Toggle option : Toggle.values()) {
            String field = option.key() + ":" + key;
            if (form.has(field)) {
                list = new ListEntry(option.withState(list.settings(), form.text(field)));
            }
        }
        return list;
    }

    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        if (choices.sites().stream()
                .anyMatch(site -> !form.text(NAMED + site.address()).isEmpty())) {
            throw SyncException.config("A list is typed, but not added.", "Add it, or clear the box.");
        }
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        for (SiteEntry site : now.choices().sites()) {
            String typed = form.text(NAMED + site.address());
            if (!typed.isEmpty()) {
                addNamed(draft, now.choices(), site, typed);
            }
            for (LaterLists later : LaterLists.values()) {
                if (form.text("later").equals(later.name() + " " + site.address())) {
                    SiteCatalog catalog = catalog(draft, now, site)
                            .await(PATIENCE)
                            .orElseThrow(() -> SyncException.unavailable(
                                    "SharePoint has not shown the lists yet.", "Try again when it has."));
                    draft.update(before -> later.applyTo(before, site.address(), catalog));
                }
            }
        }
        if (!form.has("next")) {
            return Response.redirect(draft.link(Stage.LISTS));
        }
        checkAnyTicked(draft.snapshot().choices());
        return draft.advance(Stage.DESTINATION);
    }

    static void checkAnyTicked(Choices choices) {
        if (choices.sites().stream().allMatch(SiteEntry::copiesNothing)) {
            throw SyncException.config("No list is ticked.", "Tick at least one.");
        }
    }

    private static String key(String address, String list) {
        return address + " " + list;
    }

    /** For a hidden list, and for a grant on single lists, under which a site shows none. */
    private void addNamed(Draft draft, Choices now, SiteEntry site, String idOrTitle) {
        Config config = proposals.source(now, List.of(site));
        SiteCatalog.Offer offer = proposals.ask(config, source -> {
            Site found = source.site(config.replication().sites().get(0).address());
            SourceList list = source.list(found, idOrTitle)
                    .orElseThrow(() -> SyncException.config(
                            "There is no list '" + idOrTitle + "' on " + found.url() + " that this sign-in can see.",
                            "Check its title. Under a grant on single lists, give its id."));
            return SiteCatalog.Offer.of(list, source.lists(found));
        });
        draft.learn(offer.titles(site.address()));
        draft.update(before -> before.withTicked(site.address(), offer.name())
                .withAside(aside -> aside.without(NAMED + site.address())));
        draft.forget(SiteCatalog.Asked.of(now, site)::equals);
    }

    private BackgroundCall<SiteCatalog> catalog(Draft draft, DraftSnapshot now, SiteEntry site) {
        return draft.call(SiteCatalog.Asked.of(now.choices(), site), () -> {
            SiteCatalog catalog = SiteCatalog.read(proposals, now, site);
            draft.learn(catalog.titles(site.address()));
            return catalog;
        });
    }

    /** The step works without the destination too. Review says what is wrong with that. */
    private HeldBack held(Draft draft, DraftSnapshot now) {
        Settings settings = now.choices().settings();
        Stream<Settings> lists = now.choices().sites().stream()
                .flatMap(site -> site.lists().stream())
                .map(ListEntry::settings);
        if (!settings.has("name")
                || Stream.concat(Stream.of(settings.section(Toggle.DEFAULTS)), lists)
                        .noneMatch(Toggle.HOLD::isOn)) {
            return HeldBack.NONE;
        }
        try {
            return draft.call(HeldBack.Asked.of(now.choices()), () -> HeldBack.read(proposals, now))
                    .await(PATIENCE)
                    .orElse(HeldBack.NONE);
        } catch (SyncException unreached) {
            return HeldBack.NONE;
        }
    }

    /** A failure is not kept, so that a reload asks again. Many sites are not all read again for the sake of one. */
    private Section section(Draft draft, DraftSnapshot now, SiteEntry site, HeldBack held, Duration patience) {
        try {
            SiteCatalog catalog = catalog(draft, now, site).await(patience).orElse(null);
            if (catalog != null
                    && !site.isGroup()
                    && catalog.entries().stream().anyMatch(entry -> entry.plan().failure() != null)) {
                draft.forget(SiteCatalog.Asked.of(now.choices(), site)::equals);
            }
            return new Section(now, site, catalog, held, null);
        } catch (SyncException failure) {
            draft.forget(SiteCatalog.Asked.of(now.choices(), site)::equals);
            return new Section(now, site, null, held, Problem.of(failure));
        }
    }
}
